//! The exchanges in protocol.md, run against the server.

use crate::client::{Client, run};

const MANUAL: &str = include_str!("../../protocol.md");

/// In a pattern, `...` stands for any text.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once("...") else { return pattern == text };
    text.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|it| matches(tail, it))
    })
}

#[test]
fn every_exchange_is_true() {
    let blocks = MANUAL.split("```").filter_map(|block| block.strip_prefix("console\n$ octello"));
    let mut count = 0;
    for block in blocks {
        let (flags, lines) = block.split_once('\n').unwrap();
        let mut client = Client::start(flags);
        let mut is_skipping = false;
        for line in lines.lines() {
            match line.split_at(2) {
                ("> ", command) => client.send(command),
                ("< ", "...") => is_skipping = true,
                ("< ", pattern) => {
                    let mut reply = client.line();
                    while reply.is_empty() || is_skipping && !matches(pattern, reply.trim_end()) {
                        reply = client.line();
                    }
                    assert!(
                        matches(pattern, reply.trim_end()),
                        "expected {pattern:?}, got {reply:?}"
                    );
                    is_skipping = false;
                }
                _ => panic!("neither a command nor a reply: {line}"),
            }
        }
        assert!(client.finish().iter().all(String::is_empty), "more follows:\n{block}");
        count += 1;
    }
    assert!(count >= 8);
}

#[test]
fn every_option_and_gtp_command_is_described() {
    let hello = run("", "ugi");
    let options =
        hello.iter().filter_map(|line| line.strip_prefix("option name ")?.split(' ').next());
    let commands = Client::start("").gtp("list_commands");
    // The `train` feature adds the tuned numbers, which are named in lower case.
    let options = options.filter(|name| name.starts_with(char::is_uppercase));
    for name in options.chain(commands.lines()) {
        assert!(MANUAL.contains(&format!("`{name}")), "{name}");
    }
}
