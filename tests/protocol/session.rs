//! The library's session, which needs no threads.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};

use octello::protocol::{Handle, Protocol, Session, Settings};

/// A session on the test's own thread.
pub struct Local {
    session: Session,
    replies: Receiver<String>,
}

impl Local {
    pub fn new() -> Self {
        let (sender, replies) = mpsc::channel();
        let on_line = move |line: &str| sender.send(line.to_owned()).unwrap();
        Self { session: Session::new(Settings::default(), on_line).unwrap(), replies }
    }

    /// All the replies that `lines` bring.
    pub fn send(&mut self, lines: &str) -> Vec<String> {
        self.session.send(lines);
        self.replies.try_iter().collect()
    }

    /// The JSON of the only reply.
    #[track_caller]
    pub fn json(&mut self, lines: &str) -> serde_json::Value {
        let replies = self.send(lines).join("\n");
        let json = replies.strip_prefix("response ").unwrap_or_else(|| panic!("{replies}"));
        serde_json::from_str(json).unwrap()
    }
}

#[test]
fn replies_come_one_line_at_a_time_and_nothing_is_taken_after_quit() {
    let mut local = Local::new();
    assert_eq!(local.session.handle().protocol(), None);
    assert_eq!(local.send("\r\n7 list_games\r\n"), ["=7 Othello", "Reversi", "Octi", ""]);
    assert_eq!(local.session.handle().protocol(), Some(Protocol::Gtp));
    assert!(!local.session.has_ended());
    assert_eq!(local.send("quit\nname"), ["= ", ""]);
    assert!(local.session.has_ended());
    assert_eq!(local.send("name"), [""; 0]);
}

#[test]
fn a_bestmove_that_must_wait_does_not_block_the_caller() {
    for (go, release) in [("go infinite", "stop"), ("go ponder movetime 5", "ponderhit")] {
        let mut local = Local::new();
        let early = local.send(&format!("position fen {}\n{go}", crate::ONE_MOVE_LEFT));
        assert!(!early.is_empty() && early.iter().all(|line| line.starts_with("info depth ")));
        assert_eq!(local.send("isready"), ["readyok"]);
        assert_eq!(local.send("query p1turn"), [""; 0]);
        assert_eq!(local.send(release), ["bestmove a1", "response true"]);
    }
}

#[test]
fn the_callback_may_use_the_handle() {
    let (shared, (sender, replies)) = (Arc::new(OnceLock::<Handle>::new()), mpsc::channel());
    let handle = Arc::clone(&shared);
    let on_line = move |line: &str| {
        let handle = handle.get().unwrap();
        match line {
            "readyok" => handle.stop(),
            _ if line.starts_with("info depth 3 ") => handle.send("isready"),
            _ if line.starts_with("bestmove ") => handle.send("query gameover"),
            _ => sender.send(line.to_owned()).unwrap(),
        }
    };
    let mut session = Session::new(Settings::default(), on_line).unwrap();
    shared.get_or_init(|| session.handle());
    session.send("go infinite");
    assert_eq!(replies.try_iter().last().unwrap(), "response false");
}

#[test]
fn a_poll_can_stop_any_long_work() {
    for (lines, last) in [
        ("go", "bestmove "),
        ("go perft 30", "info string error: perft was stopped"),
        ("octello-option MoveTime 86400000\nreg_genmove b", ""),
        ("set depth 60\ngo", "=== "),
    ] {
        let Local { session, replies } = Local::new();
        let replies = Local { session: session.with_poll(Handle::stop), replies }.send(lines);
        assert!(replies.last().unwrap().starts_with(last), "{replies:?}");
    }
}
