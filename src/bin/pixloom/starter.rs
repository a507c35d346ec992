//! `pixloom new`: a small scene with its art.

use std::io::{self, Write};
use std::path::Path;

use crate::built_in::STARTER;
use crate::console;
use crate::failure::Failure;
use crate::staging::{Existing, Staging};

pub fn write(folder: &Path) -> Result<(), Failure> {
    let mut paths = STARTER.iter().map(|(name, _)| folder.join(name));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        let taken = taken.display();
        return Err(Failure::Failed(format!("{taken} already exists, so nothing was written: choose another folder")));
    }
    write_all(folder).map_err(|error| Failure::cannot_write(folder, error))?;
    let scene = folder.join(STARTER[0].0);
    console::tell(format_args!(
        "Wrote a scene and its art. Walk around in it with:\n\n    pixloom \"{}\"",
        scene.display()
    ));
    Ok(())
}

fn write_all(folder: &Path) -> io::Result<()> {
    let mut staging = Staging::beside(&folder.join(STARTER[0].0))?;
    for (slot, (_, bytes)) in STARTER.iter().enumerate() {
        let mut file = staging.create(slot)?;
        file.write_all(bytes)?;
        file.flush()?;
    }
    let paths: Vec<_> = STARTER.iter().map(|(name, _)| folder.join(name)).collect();
    staging.commit(&paths, Existing::Refuse)
}
