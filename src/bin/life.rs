//! The `life` command.

fn main() -> std::process::ExitCode {
    life_driver::cli::run(std::env::args_os())
}
