//! The `octello` command.

fn main() -> std::process::ExitCode {
    octello::cli::main()
}
