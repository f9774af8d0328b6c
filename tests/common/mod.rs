//! Talks to the real executable, as a bot would.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

pub const OVERDUB: &str = env!("CARGO_BIN_EXE_overdub");

/// A child process that ends with its test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Headless {
    pub process: Running,
    replies: BufReader<ChildStdout>,
}

impl Headless {
    pub fn start(arguments: &[&str]) -> Self {
        Self::of(Command::new(OVERDUB).arg("headless").args(arguments))
    }

    pub fn of(command: &mut Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Running(command.spawn().unwrap());
        Self { replies: BufReader::new(process.0.stdout.take().unwrap()), process }
    }

    pub fn send(&mut self, line: impl ToString) {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{}", line.to_string()).unwrap();
    }

    pub fn ask(&mut self, line: impl ToString) -> Value {
        self.send(line);
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }
}
