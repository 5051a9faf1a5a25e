//! The `sower` command.

fn main() -> std::process::ExitCode {
    sower::cli::run(std::env::args_os()).into()
}
