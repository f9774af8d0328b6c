// A double click opens no console; `cli::console` joins the one that a command was typed in.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    overdub::run()
}

/// On a laptop with two graphics cards, the drivers give the fast one to a program that exports these.
#[cfg(target_env = "msvc")]
mod fast_graphics_card {
    #[unsafe(no_mangle)]
    #[used]
    static NvOptimusEnablement: u32 = 1;
    #[unsafe(no_mangle)]
    #[used]
    static AmdPowerXpressRequestHighPerformance: u32 = 1;
}
