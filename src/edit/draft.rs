//! A scene's text together with the scene that it loads to.

use std::collections::BTreeMap;

use glam::DVec3;

use super::text::{Document, Entry, Item, Kind, Outline};
use crate::format::{Assets, LoadError, Loader};
use crate::scene::{self, Anchor, Block, Emitter, Id, Layer, Light, Primitive, Scene, Sprite, Text, Tilemap, Wall};

/// Why an edit was not made, as a sentence for the user.
pub(crate) type Refusal = String;

/// The handle that an item of the file has in the scene.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Live {
    Sprite(Id<Sprite>),
    Block(Id<Block>),
    Light(Id<Light>),
    Emitter(Id<Emitter>),
    Text(Id<Text>),
    Shape(Id<Primitive>),
    Wall(Id<Wall>),
    Tilemap(Id<Tilemap>),
}

/// The fields that say where an item is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mount {
    pub(crate) position: DVec3,
    pub(crate) layer: Option<Id<Layer>>,
    pub(crate) parent: Option<Id<Sprite>>,
    pub(crate) anchor: Anchor,
    pub(crate) attach: Option<Id<Sprite>>,
}

pub(crate) struct Draft {
    document: Document,
    loader: Loader,
    assets: Assets,
    /// The scene of the last text that had no mistake, at time zero. A drag changes it ahead of the text.
    pub(crate) scene: Scene,
    /// It is empty while the text has a mistake.
    pub(crate) outline: Outline,
    handles: [Vec<Live>; 8],
    /// The points that a drag has moved, until it writes them.
    pub(crate) moved_points: BTreeMap<Item, Vec<DVec3>>,
    pub(crate) mistakes: Option<LoadError>,
}

impl Draft {
    pub(crate) fn new(document: Document, loader: Loader) -> Self {
        let (assets, scene, outline, handles, moved_points) = Default::default();
        let mut draft = Self { document, loader, assets, scene, outline, handles, moved_points, mistakes: None };
        draft.reload();
        draft
    }

    pub(crate) fn text(&self) -> &str {
        self.document.text()
    }

    pub(crate) fn loader(&self) -> &Loader {
        &self.loader
    }

    /// Takes any text, with mistakes or not.
    pub(crate) fn set_text(&mut self, text: &str) {
        self.document = Document::new(self.document.path(), text);
        self.reload();
    }

    /// Makes the next load read every file again.
    pub(crate) fn forget_files(&mut self) {
        self.assets = Assets::default();
    }

    fn reload(&mut self) {
        match self.load(&self.document.clone()) {
            Ok(loaded) => self.show(loaded),
            Err(error) => {
                (self.mistakes, self.outline, self.handles) = (Some(error), Outline::default(), Default::default())
            }
        }
    }

    /// A new scene of the text, as a game would get it.
    pub(crate) fn playable(&mut self) -> Option<Scene> {
        self.loader.scene_from_text((self.document.path(), self.document.text()), &mut self.assets, |_| {}).ok()
    }

    fn load(&mut self, document: &Document) -> Result<(Scene, Outline), LoadError> {
        let (file, mut outline) = ((document.path(), document.text()), Outline::default());
        let scene = self.loader.scene_from_text(file, &mut self.assets, |root| outline = Outline::new(file.1, root))?;
        Ok((scene, outline))
    }

    /// Edits the text and loads it. If the result has a mistake, the text stays as it was.
    pub(crate) fn edit(&mut self, edit: impl FnOnce(&mut Document) -> Option<()>) -> Result<(), Refusal> {
        let mut edited = self.document.clone();
        edit(&mut edited).ok_or("That change does not fit the way in which this file is laid out.")?;
        let refuse = |error: LoadError| format!("That would leave a mistake: {}.", error.diagnostics()[0].message());
        let loaded = self.load(&edited).map_err(refuse)?;
        self.document = edited;
        self.show(loaded);
        Ok(())
    }

    fn show(&mut self, (scene, outline): (Scene, Outline)) {
        fn all<T: scene::Item>(scene: &Scene, live: fn(Id<T>) -> Live) -> Vec<Live> {
            scene.iter().map(|(id, _)| live(id)).collect()
        }
        // A load adds the items of each list in the file's order. These are in the order of `Kind`.
        self.handles = [
            all(&scene, Live::Sprite),
            all(&scene, Live::Block),
            all(&scene, Live::Light),
            all(&scene, Live::Emitter),
            all(&scene, Live::Text),
            all(&scene, Live::Shape),
            all(&scene, Live::Wall),
            all(&scene, Live::Tilemap),
        ];
        (self.outline, self.scene, self.mistakes) = (outline, scene, None);
        self.moved_points.clear();
        self.scene.set_time(0.0);
        self.make_pickable();
    }

    /// `pickable = false` is for the game's own picks. The editor ignores only what covers the picture, such as a
    /// vignette or rain, through which nothing else could be reached.
    fn make_pickable(&mut self) {
        let scene = &mut self.scene;
        for live in self.handles.iter().flatten() {
            match *live {
                Live::Block(id) if !scene[id].pickable => scene[id].pickable = true,
                Live::Sprite(id) if scene[id].fill.is_some() => scene[id].pickable = false,
                Live::Sprite(id) if !scene[id].pickable => {
                    scene[id].pickable = scene.layer_of(scene[id].layer).is_some_and(|layer| !layer.repeat.any());
                }
                _ => {}
            }
        }
    }

    pub(crate) fn live(&self, item: Item) -> Option<Live> {
        self.handles.get(item.kind as usize)?.get(item.index).copied()
    }

    pub(crate) fn item_of(&self, kind: Kind, live: Live) -> Option<Item> {
        Some(Item { kind, index: self.handles[kind as usize].iter().position(|other| *other == live)? })
    }

    pub(crate) fn entry(&self, item: Item) -> Option<&Entry> {
        self.outline.get(item)
    }

    pub(crate) fn mount(&self, item: Item) -> Option<Mount> {
        macro_rules! mount {
            ($id:expr, $($field:ident),*) => {{
                let item = self.scene.get($id)?;
                #[allow(clippy::needless_update)]
                Mount { $($field: item.$field,)* ..Mount::default() }
            }};
        }
        Some(match self.live(item)? {
            Live::Sprite(id) => Mount {
                position: self.scene.own_position(self.scene.get(id)?, 0.0),
                ..mount!(id, layer, parent, anchor, attach)
            },
            Live::Text(id) => mount!(id, position, layer, parent, anchor, attach),
            Live::Shape(id) => mount!(id, position, layer, parent, anchor, attach),
            Live::Block(id) => mount!(id, position, layer, parent),
            Live::Emitter(id) => mount!(id, position, layer, parent),
            Live::Light(id) => mount!(id, position, parent),
            Live::Tilemap(id) => mount!(id, position, layer),
            Live::Wall(id) => Mount { position: self.scene.get(id)?.points.first()?.extend(0.0), ..Mount::default() },
        })
    }

    /// Whether an item is placed by the points of a path or a wall, in place of a `position`.
    pub(crate) fn has_points(&self, item: Item) -> bool {
        self.entry(item).is_some_and(|entry| !entry.written_points(item.kind).is_empty())
    }

    /// The points that place an item: those of its path or its wall, or else its position alone.
    pub(crate) fn points(&self, item: Item) -> Vec<DVec3> {
        match self.entry(item).filter(|_| self.has_points(item)) {
            Some(entry) => self.moved_points.get(&item).cloned().unwrap_or_else(|| entry.points(item.kind)),
            None => Vec::from_iter(self.mount(item).map(|mount| mount.position)),
        }
    }

    /// What the user would call an item.
    pub(crate) fn describe(&self, item: Item) -> String {
        let name = self.entry(item).and_then(|entry| entry.text("name").or(entry.text("image")));
        name.map_or_else(
            || format!("{} {}", item.kind.key(), item.index),
            |name| format!("{} \"{name}\"", item.kind.key()),
        )
    }
}
