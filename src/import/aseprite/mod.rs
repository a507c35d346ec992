//! Aseprite's own files and the JSON sheets that it exports.
//!
//! A file is parsed into a [`Document`](document::Document), whose layers [`flatten`] merges as the editor does.
//! Both kinds of input end in an [`Animation`](animation::Animation), which turns tags and slices into image data.

mod animation;
mod blend;
mod document;
mod flatten;
mod pack;
mod parse;
mod reader;
mod sheet;

use std::collections::BTreeSet;
use std::path::Path;

use super::{Fault, Files};
use crate::scene::Image;

/// What a file holds that is not shown as Aseprite shows it, each said once.
type Warnings = BTreeSet<String>;

pub(crate) fn load(files: &mut Files, path: &Path) -> Result<Image, Fault> {
    let mut warnings = Warnings::new();
    let animation = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        sheet::load(files, path, &mut warnings)?
    } else {
        parse::document(&files.bytes(path)?, &mut warnings)
            .and_then(|document| flatten::animation(document, &mut warnings))
            .map_err(|message| Fault::new(path, message))?
    };
    let image = animation.into_image(&mut warnings).map_err(|message| Fault::new(path, message))?;
    files.warnings.extend(warnings.into_iter().map(|message| Fault::new(path, message)));
    Ok(image)
}
