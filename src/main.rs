//! The `repliq` command.

fn main() -> std::process::ExitCode {
    repliq::cli::run(std::env::args_os()).into()
}
