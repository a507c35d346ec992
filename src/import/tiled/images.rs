//! The pictures of tilesets and image layers.

use super::cells;
use super::context::Context;
use super::document::Node;
use crate::import::fault::Fault;
use crate::import::picture;
use crate::scene::{Cel, LightMap};

/// What the `image` of a tileset, tile or image layer shows. `None` is no picture, or one that is warned of.
pub(super) fn read(context: &mut Context, owner: Node) -> Result<Option<Cel>, Fault> {
    let Some(image) = owner.child("image") else { return Ok(None) };
    let loaded = match (image.path("source"), image.child("data")) {
        (Some(path), _) => picture::for_map(context.files, &path),
        (None, Some(data)) => {
            let bytes = cells::base64(&data.element.text).map_err(|message| data.fault(message))?;
            picture::decode(context.files, &image.document.path, &bytes).map(|image| image.cels()[0].clone())
        }
        (None, None) => return Ok(None),
    };
    let mut cel = match loaded.map_err(|fault| image.led_to(fault)) {
        // Tiled reads more formats, and more variants of them, than Pixloom does.
        Err(fault) if fault.is_other_format => {
            context.files.warn(fault.so("it is not drawn"));
            return Ok(None);
        }
        loaded => loaded?,
    };
    if let Some(color) = context.color(image, "trans") {
        cel = picture::without_color(context.files, &cel, color).map_err(|message| image.fault(message))?;
    }
    for property in owner.all("properties").flat_map(|properties| properties.all("property")) {
        let kind = match (property.string("name"), property.string("type")) {
            (Some("normals"), Some("file")) => LightMap::Normals,
            (Some("emission"), Some("file")) => LightMap::Emission,
            _ => continue,
        };
        let Some(path) = property.path("value") else { continue };
        match picture::with_light_map(context.files, &cel, kind, &path) {
            Ok(with_map) => cel = with_map,
            Err(fault) => context.files.warn(property.led_to(fault).so("lighting does without it")),
        }
    }
    Ok(Some(cel))
}
