//! Shows an image or a map by itself, by writing a scene file for it so that settings apply as usual.

use std::path::Path;

use glam::{DVec2, UVec2, UVec3};

use super::assets::{Asset, Assets};
use crate::import::{Fault, Files, Kind};
use crate::limits;
use crate::projection::Rect;
use crate::scene::{Image, Map, MapLayer, Model};

/// The clip that plays every frame of an animation, unless a tag has that name.
const TIMELINE: &str = "timeline";
/// World layers are never drawn smaller than this.
const LEAST_ZOOM: f64 = 0.25;

/// A scene that shows the file, whose content is put in `assets`. `None` if it is a scene already.
pub(super) fn scene_text(path: &Path, files: &mut Files<'_>, assets: &mut Assets) -> Result<Option<String>, Fault> {
    let Some(kind) = kind_of(path, files)? else { return Ok(None) };
    let written = path.file_name().unwrap_or_default().to_string_lossy();
    let stocked = files.locate(path, &written);
    let (file, name) = (quoted(&written), quoted(&path.file_stem().unwrap_or_default().to_string_lossy()));

    let (area, content) = if kind.is_map() {
        let mut map = Map::import(files, path)?;
        map.layers.iter_mut().for_each(MapLayer::remove_parallax);
        let area = map.bounds();
        if map.levels.iter().any(|level| !level.map.levels.is_empty()) {
            files.warnings.push(Fault::new(path, "it has several worlds, and only the first is shown"));
        }
        assets.maps.stock(stocked, map);
        (area, format!("[[layer]]\nname = {name}\nmap = {file}\n"))
    } else {
        let mut image = Image::import(files, path)?;
        let size = (0..image.frame_count()).filter_map(|frame| image.frame_size(frame)).fold(UVec2::ONE, UVec2::max);
        let clip = add_timeline(&mut image).map_or_else(String::new, |clip| format!("clip = {}\n", quoted(&clip)));
        let model = image.model(0).map(Model::size);
        assets.images.stock(stocked, image);
        if let Some(size) = model {
            return Ok(Some(turntable(size, &name) + &format!("{clip}[image.{name}]\nfile = {file}\n")));
        }
        let sprite = format!("[[sprite]]\nname = {name}\nimage = {name}\npivot = \"top-left\"\n{clip}");
        (Rect::new(DVec2::ZERO, size.as_dvec2()), format!("[image.{name}]\nfile = {file}\n{sprite}"))
    };
    Ok(Some(framing(area, path, files) + &content))
}

/// A scene that turns a model of this size once in eight seconds. It ends in the sprite's table.
fn turntable(size: UVec3, name: &str) -> String {
    // There is room for the base at any angle and any pitch.
    let base = 2 * ((size.truncate().as_dvec2() / 2.0).ceil().length().ceil() as u32 + 1);
    let (canvas, middle) = ([base, base + size.z].map(|side| side.min(limits::CANVAS_SIDE)), size.z / 2);
    format!(
        "[canvas]\nsize = {canvas:?}\nbackground = \"#00000000\"\nborder = \"#00000000\"\n\
         [camera]\npitch = 30\nposition = [0, 0, {middle}]\n\
         [[layer]]\nname = \"turntable\"\nkind = \"upright\"\nshade = 0.4\n\
         [[sprite]]\nname = {name}\nimage = {name}\nlayer = \"turntable\"\nrotation = 45\nspin = 45\n"
    )
}

/// `None` for a scene file, which may have any extension.
fn kind_of(path: &Path, files: &mut Files<'_>) -> Result<Option<Kind>, Fault> {
    let has_extension = |wanted| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    if has_extension("toml") {
        return Ok(None);
    }
    let bytes = files.bytes(path)?;
    let first_line = bytes.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii).find(|line| !line.is_empty());
    let is_toml =
        first_line.is_none_or(|line| matches!(line[0], b'[' | b'#') || line[0] != b'{' && line.contains(&b'='));
    match Kind::of(path, &bytes) {
        Kind::Unknown if has_extension("json") => Ok(Some(Kind::JsonAtlas)),
        Kind::Unknown => Ok(None),
        Kind::TiledWorld | Kind::GdxAtlas if is_toml => Ok(None),
        _ if first_line.is_none() && Kind::named(path) == Kind::Unknown && !has_extension("json") => Ok(None),
        kind if kind.is_image() || kind.is_map() => Ok(Some(kind)),
        other => Err(other.is_not(path, "a scene file, an image or a map")),
    }
}

/// Any text as a TOML string, on one line.
pub(crate) fn quoted(text: &str) -> String {
    // A JSON string is a TOML string on one line, as a key must be, except that TOML escapes DEL too.
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// Makes a clip of all the frames of an animation, and gives its name.
fn add_timeline(image: &mut Image) -> Option<String> {
    let timeline = image.timeline.clone().filter(|_| image.frame_count() > 1)?;
    let mut name = TIMELINE.to_owned();
    while image.clips.contains_key(&name) {
        name.push('_');
    }
    image.clips.insert(name.clone(), timeline);
    Some(name)
}

/// The canvas and camera that show an area, zoomed out if it is larger than any canvas.
fn framing(area: Rect, path: &Path, files: &mut Files<'_>) -> String {
    let area = if area.is_empty() { Rect::new(DVec2::ZERO, DVec2::ONE) } else { area.whole() };
    let largest = f64::from(limits::CANVAS_SIDE);
    let zoom = 1.0 / (area.size().max_element() / largest).ceil().max(1.0);
    if zoom < LEAST_ZOOM {
        let message = format!("it is over {} pixels across, so only its middle is in view", largest / LEAST_ZOOM);
        files.warnings.push(Fault::new(path, message));
    }
    let zoom = zoom.max(LEAST_ZOOM);
    let size = (area.size() * zoom).ceil().clamp(DVec2::ONE, DVec2::splat(largest));
    let hidden = (area.size() - size / zoom).max(DVec2::ZERO);
    let position = area.min + (hidden / 2.0).floor() + (size / 2.0).floor() / zoom;
    format!(
        "[canvas]\nsize = {:?}\nbackground = \"#00000000\"\nborder = \"#00000000\"\n\
         [camera]\nposition = {:?}\nzoom = {zoom:?}\n",
        size.to_array(),
        position.to_array(),
    )
}
