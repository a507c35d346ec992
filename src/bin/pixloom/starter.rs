//! `pixloom new`: a small scene with its art.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::built_in::STARTER;
use crate::staging::{self, Staging};
use crate::{Failure, console};

pub fn write(folder: &Path) -> Result<(), Failure> {
    let mut paths = STARTER.iter().map(|(name, _)| folder.join(name));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        let taken = taken.display();
        return Err(Failure::Failed(format!("{taken} already exists, so nothing was written: choose another folder")));
    }
    staging::catch_interrupts();
    write_all(folder).map_err(|error| Failure::cannot_write(folder, error))?;
    let scene = folder.join(STARTER[0].0);
    console::tell(format_args!(
        "Wrote a scene and its art. Walk around in it with:\n\n    pixloom \"{}\"",
        scene.display()
    ));
    Ok(())
}

fn write_all(folder: &Path) -> io::Result<()> {
    let staging = Staging::beside(&folder.join(STARTER[0].0))?;
    for (slot, (_, bytes)) in STARTER.iter().enumerate() {
        let mut file = staging.create(slot)?;
        file.write_all(bytes)?;
        file.flush()?;
    }
    fs::create_dir_all(folder)?;
    STARTER.iter().enumerate().try_for_each(|(slot, (name, _))| {
        staging.add(slot, &folder.join(name)).inspect_err(|_| {
            STARTER[..slot].iter().for_each(|(placed, _)| _ = fs::remove_file(folder.join(placed)));
        })
    })
}
