//! The `pixloom` command: a viewer and a few tools, built on the library's public API alone.

mod args;
mod bench;
mod built_in;
mod console;
mod driver;
mod export;
mod failure;
mod info;
mod set;
mod source;
mod staging;
mod starter;
mod viewer;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Args, Command, LoadArgs};
use failure::Failure;
use source::Source;

fn main() -> ExitCode {
    run(Args::parse()).map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn run(args: Args) -> Result<(), Failure> {
    if matches!(args.command, None | Some(Command::Edit { .. } | Command::Render(_) | Command::Bench(_))) {
        driver::hide_compute_shaders();
    }
    match args.command {
        None => viewer::run(args.view),
        Some(Command::Edit { file, picture }) => viewer::edit(&file, &picture),
        Some(Command::Render(args)) => export::run(&args),
        Some(Command::Check { files, load }) => check(&files, &load),
        Some(Command::Info(args)) => info::run(&args),
        Some(Command::Set { file, set, memory }) => set::run(&file, &LoadArgs { set, memory }),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::New { folder }) => starter::write(&folder),
        Some(Command::Schema) => console::print(pixloom::scene_schema().trim_end()).map_err(Failure::Stdout),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "pixloom", &mut script);
            console::print(String::from_utf8_lossy(&script).trim_end()).map_err(Failure::Stdout)
        }
    }
}

fn check(files: &[PathBuf], load: &LoadArgs) -> Result<(), Failure> {
    let mut failed = 0;
    for file in files {
        match Source::file(file, load).load().scene {
            Ok(_) => console::tell(format_args!("{}: no mistakes", file.display())),
            Err(error) => {
                console::tell(error);
                failed += 1;
            }
        }
    }
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}
