//! From an atlas file to an image.

use std::path::Path;

use super::description::Description;
use super::{frames, gdx, json, names, plist, tags, xml};
use crate::import::aseprite::{self, Animation};
use crate::import::fault::{Fault, Warnings, line_at};
use crate::import::files::Files;
use crate::import::kind::Kind;
use crate::import::picture::Page;
use crate::limits::IMAGE_FRAMES;
use crate::scene::{Cel, Guides, Image};

/// How long a frame lasts unless the file says.
const DEFAULT_MILLISECONDS: f64 = 100.0;
/// What a region takes as a frame, a name and a step of a clip, besides the letters of its name.
const BYTES_PER_REGION: u64 = 256;

/// With `substitute`, that is used in place of the atlas's only page, which must have the same size.
pub(in crate::import) fn load(
    files: &mut Files,
    path: &Path,
    kind: Kind,
    bytes: Vec<u8>,
    substitute: Option<&Cel>,
) -> Result<Image, Fault> {
    let fault = |message| Fault::new(path, message);
    let (text, mut warnings) = (files.exported_text(path, bytes)?, Warnings::new());
    let atlas = match kind {
        Kind::GdxAtlas => gdx::read(path, &text)?,
        Kind::XmlAtlas => read_xml(files, path, &text)?,
        _ => json::read(files, path, &text)?,
    };
    let count = atlas.regions.len() as u64;
    if !(1..=IMAGE_FRAMES).contains(&count) {
        return Err(fault(format!("it has {count} frames, and may have 1 to {IMAGE_FRAMES}")));
    }
    files.budget.keep(count * BYTES_PER_REGION + text.len() as u64).map_err(fault)?;

    let mut pages = load_pages(files, path, &atlas)?;
    match (substitute, &mut pages[..]) {
        (None, _) => {}
        (Some(substitute), [Some(page)]) if page.size == substitute.size => *page = substitute.clone(),
        _ => return Err(fault("it is not one page of that size".into())),
    }
    let frames = frames::cut(&atlas, &pages, &mut files.budget, &mut warnings).map_err(fault)?;

    let own_guides: Vec<_> = atlas.guides().collect();
    let Description { regions, tags, slices, animations, .. } = atlas;
    let is_from_aseprite = !tags.is_empty() || regions.iter().all(|region| region.milliseconds.is_some());
    let milliseconds = regions.iter().map(|region| region.milliseconds.unwrap_or(DEFAULT_MILLISECONDS)).collect();
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    let (tags, sources) = tags::renumber(tags, &regions, &title, &mut warnings);
    let guides =
        aseprite::guides(slices, sources.into_iter(), frames[0].size, &mut warnings).into_iter().zip(own_guides);
    let guides =
        guides.map(|(slice, own)| Guides { pivot: own.pivot.or(slice.pivot), slices: own.slices.or(slice.slices) });
    let animation = Animation { frames, milliseconds, tags, guides: guides.collect() };
    let mut image = animation.into_image(&mut files.budget, &mut warnings).map_err(fault)?;
    names::name_frames(&mut image, &regions);
    if !is_from_aseprite {
        names::add_clips(&mut image, &regions, animations, &mut warnings);
    }
    files.warn_of(path, warnings);
    Ok(image)
}

fn read_xml(files: &Files, path: &Path, text: &str) -> Result<Description, Fault> {
    let fault = |(line, message)| Fault::new(path, message).at_line(line);
    let document = crate::import::xml::parse(text, &files.budget).map_err(fault)?;
    let root = document.root_element();
    let atlas = if root.has_tag_name("plist") { plist::read(root) } else { xml::read(root) };
    atlas.map_err(|(node, message)| fault((line_at(text, node.range().start), message)))
}

/// `None` for a page that no region is on, which is not read.
fn load_pages(files: &mut Files, owner: &Path, atlas: &Description) -> Result<Vec<Option<Cel>>, Fault> {
    let mut pages = vec![None; atlas.pages.len()];
    for number in atlas.regions.iter().map(|region| region.page) {
        if pages[number].is_none() {
            let entry = &atlas.pages[number];
            pages[number] = Some(Page { owner, name: &entry.image, size: entry.size, number }.load(files)?);
        }
    }
    Ok(pages)
}
