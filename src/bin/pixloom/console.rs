//! Printing that, unlike `println!`, does not panic when the reader has gone.

use std::fmt::Display;
use std::io::{self, Write};

use crate::Failure;

/// Writes a command's result to standard output.
pub fn print(result: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{result}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Failed(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a message to standard error.
pub fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", message.to_string().trim_end());
}
