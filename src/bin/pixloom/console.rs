//! Printing that, unlike `println!`, does not panic on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a command's result to standard output.
pub fn print(result: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{result}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Writes a message to standard error.
pub fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", message.to_string().trim_end());
}
