//! Everything that a scene holds: one store for each kind of item, and the spatial indexes over them.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::id::Id;
use super::slots::Store;
use super::spatial_index::{Located, Reach, SpatialIndex};
use crate::scene::items::emitter::Emitter;
use crate::scene::items::image::Image;
use crate::scene::items::layer::Layer;
use crate::scene::items::light::{Light, Wall};
use crate::scene::items::map::Map;
use crate::scene::items::material::Effect;
use crate::scene::items::palette::Recolor;
use crate::scene::items::placement::Pivot;
use crate::scene::items::primitive::Primitive;
use crate::scene::items::sprite::Sprite;
use crate::scene::items::tiles::Tilemap;
use crate::scene::text::{Font, Text};
use crate::shader::Shader;

/// Advances between sweeps of the indexes: enough that an item which moves every few frames stays awake.
const SWEEP_EVERY: u32 = 32;

#[derive(Clone, Debug, Default)]
pub struct Items {
    pub(in crate::scene) images: Store<Image>,
    pub(in crate::scene) fonts: Store<Font>,
    pub(in crate::scene) maps: Store<Map>,
    pub(in crate::scene) shaders: Store<Shader>,
    pub(in crate::scene) recolors: Store<Recolor>,
    pub(in crate::scene) layers: Store<Layer>,
    pub(in crate::scene) sprites: Store<Sprite>,
    pub(in crate::scene) tilemaps: Store<Tilemap>,
    pub(in crate::scene) texts: Store<Text>,
    pub(in crate::scene) primitives: Store<Primitive>,
    pub(in crate::scene) emitters: Store<Emitter>,
    pub(in crate::scene) lights: Store<Light>,
    pub(in crate::scene) walls: Store<Wall>,
    pub(in crate::scene) effects: Store<Effect>,
    pub(in crate::scene) sprite_index: SpatialIndex<Sprite>,
    pub(in crate::scene) text_index: SpatialIndex<Text>,
    pub(in crate::scene) light_index: SpatialIndex<Light>,
    pub(in crate::scene) wall_index: SpatialIndex<Wall>,
    /// The least reach that each image had when a sprite of it was put to sleep.
    image_reach: FxHashMap<Id<Image>, f64>,
    advances: u32,
}

impl Items {
    /// Call it once for each advance of the clock.
    pub(in crate::scene) fn sweep_if_due(&mut self) {
        let due = self.advances.is_multiple_of(SWEEP_EVERY);
        self.advances = self.advances.wrapping_add(1);
        if !due {
            return;
        }
        if self.has_image_grown() {
            self.image_reach.clear();
            self.sprite_index.wake_all();
        }
        self.image_reach.retain(|id, _| self.images.get(*id).is_some());
        self.sprite_index.sweep(&self.sprites, |sprite| {
            let image = sprite.image.and_then(|id| Some((id, self.images.get(id)?.reach())));
            let reach = sprite_reach(sprite, image.map_or(0.0, |(_, reach)| reach))?;
            if let Some((id, reach)) = image {
                self.image_reach.entry(id).and_modify(|least| *least = least.min(reach)).or_insert(reach);
            }
            Some(reach)
        });
        self.text_index.sweep(&self.texts, |text| text_reach(text, &self.fonts));
        self.light_index.sweep(&self.lights, light_reach);
        self.wall_index.sweep(&self.walls, wall_reach);
    }

    /// Whether an image was replaced by a larger one, so that the sprite index's reaches are too small.
    pub(in crate::scene) fn has_image_grown(&self) -> bool {
        self.image_reach.iter().any(|(id, reach)| self.images.get(*id).is_some_and(|image| image.reach() > *reach))
    }
}

/// `None` unless the sprite's place depends on nothing but its `position`.
fn sprite_reach(sprite: &Sprite, image_reach: f64) -> Option<Reach> {
    let extent =
        image_reach + sprite.size.map_or(0.0, |size| size.as_dvec2().length()) + sprite.pivot.map_or(0.0, Pivot::reach);
    let scale = f64::from(sprite.scale.abs().max_element());
    let is_fixed = sprite.path.is_none() && sprite.parent.is_none() && sprite.attach.is_none();
    is_fixed.then(|| Reach { distance: extent * scale + sprite.position.z.abs(), scale })
}

fn text_reach(text: &Text, fonts: &Store<Font>) -> Option<Reach> {
    if text.parent.is_some() || text.attach.is_some() {
        return None;
    }
    let distance = text.reach(|id| fonts.get(id))? + text.position.z.abs();
    Some(Reach { distance, scale: text.scale.abs().max_element().into() })
}

fn light_reach(light: &Light) -> Option<Reach> {
    (light.path.is_none() && light.parent.is_none()).then(|| Reach { distance: light.radius.into(), scale: 0.0 })
}

fn wall_reach(wall: &Wall) -> Option<Reach> {
    Some(Reach { distance: wall.bounds().size().max_element() / 2.0, scale: 0.0 })
}

impl Located for Sprite {
    fn layer(&self) -> Option<Id<Layer>> {
        self.layer
    }

    fn ground(&self) -> DVec2 {
        self.position.truncate()
    }
}

impl Located for Text {
    fn layer(&self) -> Option<Id<Layer>> {
        self.layer
    }

    fn ground(&self) -> DVec2 {
        self.position.truncate()
    }
}

impl Located for Light {
    fn layer(&self) -> Option<Id<Layer>> {
        None
    }

    fn ground(&self) -> DVec2 {
        self.position.truncate()
    }
}

impl Located for Wall {
    fn layer(&self) -> Option<Id<Layer>> {
        None
    }

    fn ground(&self) -> DVec2 {
        self.bounds().center()
    }
}

/// What a [`Scene`](crate::Scene) holds: [`Image`], [`Font`], [`Map`], [`Shader`], [`Recolor`],
/// [`Layer`], [`Sprite`], [`Tilemap`], [`Text`], [`Primitive`], [`Emitter`], [`Light`], [`Wall`] and
/// [`Effect`]. It cannot be implemented outside this crate.
pub trait Item: Stored {}

/// Seals [`Item`], and tells the scene where an item lives.
pub trait Stored: Sized + 'static {
    fn store(items: &Items) -> &Store<Self>;
    fn store_mut(items: &mut Items) -> &mut Store<Self>;
    fn added(_: &mut Items, _: Id<Self>) {}
    /// Called before an item is changed or removed.
    fn changing(_: &mut Items, _: Id<Self>) {}
    fn all_changing(_: &mut Items) {}

    /// The items that are not asleep in an index. Some may have been removed.
    fn awake(items: &Items) -> Vec<Id<Self>> {
        Self::store(items).entries().map(|(id, _)| id).collect()
    }
}

/// An item's store and, if it has one, its index and the reach with which a new item enters that.
macro_rules! item {
    ($item:ty, $store:ident $(, $index:ident, $reach:expr)?) => {
        impl Item for $item {}

        impl Stored for $item {
            #[inline]
            fn store(items: &Items) -> &Store<Self> {
                &items.$store
            }

            #[inline]
            fn store_mut(items: &mut Items) -> &mut Store<Self> {
                &mut items.$store
            }

            $(
                fn added(items: &mut Items, id: Id<Self>) {
                    items.$index.insert(id, &items.$store, $reach);
                }

                #[inline]
                fn changing(items: &mut Items, id: Id<Self>) {
                    items.$index.wake(id, &items.$store);
                }

                fn all_changing(items: &mut Items) {
                    items.$index.wake_all();
                }

                fn awake(items: &Items) -> Vec<Id<Self>> {
                    items.$index.awake().to_vec()
                }
            )?
        }
    };
}

item!(Image, images);
item!(Map, maps);
item!(Shader, shaders);
item!(Recolor, recolors);
item!(Layer, layers);
item!(Tilemap, tilemaps);
item!(Primitive, primitives);
item!(Emitter, emitters);
item!(Effect, effects);
// A new sprite or text is likely to change, so it starts awake.
item!(Text, texts, text_index, |_| None);
item!(Sprite, sprites, sprite_index, |_| None);
item!(Light, lights, light_index, light_reach);
item!(Wall, walls, wall_index, wall_reach);

impl Item for Font {}

/// Another font gives a text another reach.
impl Stored for Font {
    fn store(items: &Items) -> &Store<Self> {
        &items.fonts
    }

    fn store_mut(items: &mut Items) -> &mut Store<Self> {
        &mut items.fonts
    }

    fn changing(items: &mut Items, _: Id<Self>) {
        items.text_index.wake_all();
    }

    fn all_changing(items: &mut Items) {
        items.text_index.wake_all();
    }
}
