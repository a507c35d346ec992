//! Adds a thing on the floor, on a layer that suits it.

use glam::DVec3;
use serde_json::Value as Json;

use super::options::Stamp;
use crate::edit::draft::{Draft, Live, Refusal};
use crate::edit::text::{Document, Item, Kind, Target, spell_point};
use crate::format::quoted;
use crate::scene::{Id, Image, Layer, LayerKind};

/// How far above the floor a new light hangs, so that things cast shadows from it.
const LAMP_HEIGHT: f64 = 16.0;

/// The images that a sprite can be made from, each as the file writes it: those that have a table, less the tilemaps'
/// sheets, and then those that sprites name by path.
pub(crate) fn images(draft: &Draft) -> Vec<(&str, Id<Image>)> {
    let (scene, outline) = (&draft.scene, &draft.outline);
    let is_sheet = |name: &str| outline.list(Kind::Tilemap).iter().any(|entry| entry.text("image") == Some(name));
    let named = scene.iter::<Image>().filter_map(|(id, _)| Some((scene.name(id).filter(|name| !is_sheet(name))?, id)));
    let used = outline.of_kind(Kind::Sprite).filter_map(|(item, entry)| match draft.live(item)? {
        Live::Sprite(id) => Some((entry.text("image")?, scene[id].image?)),
        _ => None,
    });
    let mut seen = rustc_hash::FxHashSet::default();
    named.chain(used).filter(|(_, id)| seen.insert(*id)).collect()
}

/// A layer by its name, and where its origin is.
pub(super) struct Home {
    name: String,
    pub(super) id: Option<Id<Layer>>,
    pub(super) origin: DVec3,
    /// The layers to add for it, each as its keys.
    missing: Vec<Vec<String>>,
}

impl Home {
    fn of(draft: &Draft, id: Id<Layer>) -> Option<Self> {
        let (name, origin) = (draft.scene.name(id)?.to_owned(), draft.scene[id].origin());
        Some(Self { name, id: Some(id), origin, missing: Vec::new() })
    }

    /// The first layer on which solids can stand. If the scene has none, it is one that is still to be added.
    pub(super) fn upright(draft: &Draft) -> Self {
        let mut layers = draft.scene.iter::<Layer>().filter(|(_, layer)| layer.is_in_space() && layer.visible);
        layers.find_map(|(id, _)| Self::of(draft, id)).unwrap_or_else(|| {
            let name = free_name("things", |name| draft.scene.find::<Layer>(name).is_some());
            // A default layer that is not declared is drawn last, over the new one.
            let is_declared = draft.outline.list(Kind::Layer).iter().any(|layer| layer.text("name") == Some("default"));
            let default = (!is_declared).then(|| vec![r#"name = "default""#.to_owned()]);
            let upright = vec![format!("name = {}", quoted(&name)), r#"kind = "upright""#.to_owned()];
            Self { name, id: None, origin: DVec3::ZERO, missing: default.into_iter().chain([upright]).collect() }
        })
    }

    /// The layer of the last sprite in the world that shows this image.
    fn of_image(draft: &Draft, image: Id<Image>) -> Option<Self> {
        let users = draft.scene.iter::<crate::scene::Sprite>().filter(|(_, it)| it.image == Some(image));
        let is_plain = |layer: &Layer| layer.kind != LayerKind::Screen && layer.parallax == glam::DVec2::ONE;
        let layers =
            users.filter(|(_, it)| it.parent.is_none() && draft.scene.layer_of(it.layer).is_some_and(is_plain));
        let default = Self { name: "default".to_owned(), id: None, origin: DVec3::ZERO, missing: Vec::new() };
        layers.last()?.1.layer.or(draft.scene.default_layer()).map_or(Some(default), |id| Self::of(draft, id))
    }

    pub(super) fn key(&self) -> String {
        format!("layer = {}", quoted(&self.name))
    }

    pub(super) fn position(&self, world: DVec3) -> String {
        format!("position = {}", spell_point(world - self.origin, &Json::Null))
    }

    /// Adds it to the text, unless it is there.
    pub(super) fn declare(&self, document: &mut Document) -> Option<()> {
        self.missing.iter().try_for_each(|keys| document.add(Kind::Layer, keys))
    }
}

/// A name that is not taken: this one, or else this one with the first number from 2 that is free.
pub(super) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = name.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(name, |(stem, _)| stem);
    let mut names = [name.to_owned()].into_iter().chain((2_u64..).map(|number| format!("{stem}-{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// Adds a thing at a point of the floor, and gives the part of it that the pointer goes on to drag.
pub(crate) fn add(draft: &mut Draft, stamp: Stamp, floor: DVec3) -> Result<Target, Refusal> {
    let spelt = |point| spell_point(point, &Json::Null);
    let (kind, home, own) = match stamp {
        Stamp::Light => {
            let position = format!("position = {}", spelt(floor + DVec3::Z * LAMP_HEIGHT));
            (Kind::Light, None, vec![position, r##"color = "#ffd9a0""##.into(), "radius = 64".into()])
        }
        Stamp::Wall => {
            let ends = [floor, floor + DVec3::X * 16.0].map(|end| spelt(end.with_z(0.0)));
            (Kind::Wall, None, vec![format!("points = [{}]", ends.join(", "))])
        }
        Stamp::Emitter => {
            let keys = ["velocity = [0, 0, 16]", "scatter = [6, 6, 4]", "size = [2, 2]"];
            (Kind::Emitter, Some(Home::upright(draft)), keys.map(String::from).to_vec())
        }
        Stamp::Text => (Kind::Text, Some(Home::upright(draft)), vec![r#"text = "Text""#.into()]),
        Stamp::Image(index) => {
            let (written, image) = *images(draft).get(index).ok_or("Choose a thing from the strip below.")?;
            let home = Home::of_image(draft, image).unwrap_or_else(|| Home::upright(draft));
            (Kind::Sprite, Some(home), vec![format!("image = {}", quoted(written))])
        }
    };
    let place = home.iter().flat_map(|home| [home.key(), home.position(floor)]);
    let (keys, item): (_, Item) = (Vec::from_iter(own.into_iter().chain(place)), draft.outline.next(kind));
    draft.edit(|document| {
        home.iter().try_for_each(|home| home.declare(document))?;
        document.add(kind, &keys)
    })?;
    Ok(Target { item, point: (kind == Kind::Wall).then_some(1) })
}
