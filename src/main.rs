// A double click opens no console; `cli::console` joins the one that a command was typed in.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    overdub::run()
}
