fn main() -> std::process::ExitCode {
    overdub::run()
}
