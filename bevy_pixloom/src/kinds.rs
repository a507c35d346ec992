//! The components that make an entity a sprite, a light, a block or a text.
//!
//! Each holds Pixloom's own item. What an item would hold by handle is held by name, since a name outlives a reload.
//! Each also opts out of Bevy's culling, which Pixloom's own replaces.

use bevy::camera::visibility::NoCpuCulling;
use bevy::prelude::{Bundle, Component, Deref, DerefMut, Transform, Visibility, default};
use pixloom::glam::Vec2;
use pixloom::{Block, Color, FaceArt, Id, Item, Light, Sprite, Text};

use crate::axes::{Pose, to_pixloom};
use crate::item::{Binding, ItemComponent, Keep};
use crate::scene::PixloomScene;

/// Makes an entity a [`Sprite`]. Its `position`, `rotation`, `scale` and `visible` come from the entity.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
#[require(Transform, Visibility, NoCpuCulling)]
pub struct PixloomSprite {
    #[deref]
    sprite: Sprite,
    /// The name of one of the scene's images.
    pub image: Option<String>,
    /// The name of one of the scene's layers.
    pub layer: Option<String>,
    /// The name of one of the image's clips. It starts to play when this changes.
    pub clip: Option<String>,
    last_clip: Option<String>,
}

impl PixloomSprite {
    /// A sprite that shows the scene's image of this name.
    pub fn new(image: impl Into<String>) -> Self {
        Self { image: Some(image.into()), ..default() }
    }

    /// The same sprite, playing a clip.
    #[must_use]
    pub fn playing(self, clip: impl Into<String>) -> Self {
        Self { clip: Some(clip.into()), ..self }
    }
}

impl ItemComponent for PixloomSprite {
    type Item = Sprite;
    const KIND: &str = "sprite";
    const CAN_WALK: bool = true;

    fn write(&mut self, scene: &mut PixloomScene, id: Id<Sprite>, keep: Keep) {
        let mut new = self.sprite.clone();
        new.image = find(scene, "image", &self.image).or(new.image);
        new.layer = find(scene, "layer", &self.layer).or(new.layer);
        let old = &mut scene[id];
        let is_same_clip = keep.clip && self.clip == self.last_clip;
        if is_same_clip || (keep.clip && self.clip.is_some()) {
            new.clip = old.clip.take();
        }
        if keep.motion {
            (new.position, new.direction) = (old.position, old.direction);
            if let (Some(new), Some(old)) = (&mut new.walk, &old.walk) {
                (new.is_moving, new.has_direction, new.phase) = (old.is_moving, old.has_direction, old.phase);
            }
        }
        *old = new;
        if !is_same_clip {
            self.last_clip.clone_from(&self.clip);
            if let Some(Err(error)) = self.clip.as_ref().map(|clip| scene.play(id, clip)) {
                scene.warn_once(error.to_string());
            }
        }
    }

    fn pose(sprite: &Sprite) -> Pose {
        Pose::new(sprite.position, sprite.rotation, sprite.scale)
    }

    #[inline]
    fn place(&self, sprite: &mut Sprite, pose: Pose) {
        (sprite.position, sprite.rotation, sprite.scale) = (pose.position, pose.rotation, pose.scale.truncate());
    }

    fn visible(sprite: &mut Sprite) -> &mut bool {
        &mut sprite.visible
    }
}

/// Makes an entity a [`Light`]. Its `position`, `direction` and `visible` come from the entity: a cone shines along its
/// x axis.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
#[require(Transform, Visibility, NoCpuCulling)]
pub struct PixloomLight {
    light: Light,
}

impl PixloomLight {
    /// A point light that fades to nothing at `radius`.
    pub fn new(color: impl Into<bevy::color::Srgba>, radius: f32) -> Self {
        let [r, g, b, a] = bevy::color::ColorToPacked::to_u8_array(color.into());
        Light::new(Color::rgba(r, g, b, a), radius).into()
    }
}

impl ItemComponent for PixloomLight {
    type Item = Light;
    const KIND: &str = "light";

    fn write(&mut self, scene: &mut PixloomScene, id: Id<Light>, _: Keep) {
        scene[id] = self.light.clone();
    }

    fn pose(light: &Light) -> Pose {
        Pose::new(light.position, light.direction, Vec2::ONE)
    }

    fn place(&self, light: &mut Light, pose: Pose) {
        light.position = pose.position;
        light.direction = pose.rotation + if pose.scale.x < 0.0 { 180.0 } else { 0.0 };
    }

    fn visible(light: &mut Light) -> &mut bool {
        &mut light.visible
    }
}

/// Makes an entity a [`Block`]. Its `position`, `rotation` and `visible` come from the entity, whose scale multiplies
/// its `size`. The position is its north-west bottom corner.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
#[require(Transform, Visibility, NoCpuCulling)]
pub struct PixloomBlock {
    #[deref]
    block: Block,
    /// The name of one of the scene's upright layers.
    pub layer: Option<String>,
    /// The name of the scene's image whose first frame repeats over its top.
    pub top_image: Option<String>,
    /// The same for its sides.
    pub side_image: Option<String>,
}

impl PixloomBlock {
    /// A white box that reaches this far to the east, to the south and up.
    pub fn new(size: bevy::math::Vec3) -> Self {
        Block::new(to_pixloom(size).abs()).into()
    }
}

impl ItemComponent for PixloomBlock {
    type Item = Block;
    const KIND: &str = "block";

    fn write(&mut self, scene: &mut PixloomScene, id: Id<Block>, _: Keep) {
        let mut new = self.block.clone();
        new.layer = find(scene, "layer", &self.layer).or(new.layer);
        new.top = find(scene, "image", &self.top_image).map(|image| FaceArt::Frame(image, 0)).or(new.top);
        new.side = find(scene, "image", &self.side_image).map(|image| FaceArt::Frame(image, 0)).or(new.side);
        scene[id] = new;
    }

    fn pose(block: &Block) -> Pose {
        Pose::new(block.position, block.rotation, Vec2::ONE)
    }

    fn place(&self, block: &mut Block, pose: Pose) {
        (block.position, block.rotation) = (pose.position, pose.rotation);
        block.size = self.block.size * pose.scale.abs().as_dvec3();
    }

    fn visible(block: &mut Block) -> &mut bool {
        &mut block.visible
    }
}

/// Makes an entity a [`Text`]. Its `position`, `rotation`, `scale` and `visible` come from the entity.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
#[require(Transform, Visibility, NoCpuCulling)]
pub struct PixloomText {
    #[deref]
    item: Text,
    /// The name of one of the scene's layers.
    pub layer: Option<String>,
    /// The name of one of the scene's texts, whose `font` and `fallback` it takes.
    pub font_of: Option<String>,
}

impl PixloomText {
    /// White text in the built-in font.
    pub fn new(text: impl Into<String>) -> Self {
        Self { item: Text::new(text), layer: None, font_of: None }
    }
}

impl Default for PixloomText {
    fn default() -> Self {
        Self::new("")
    }
}

impl ItemComponent for PixloomText {
    type Item = Text;
    const KIND: &str = "text";

    fn write(&mut self, scene: &mut PixloomScene, id: Id<Text>, _: Keep) {
        let mut new = self.item.clone();
        new.layer = find(scene, "layer", &self.layer).or(new.layer);
        if let Some(model) = find::<Text>(scene, "text", &self.font_of) {
            (new.font, new.fallback) = (scene[model].font, scene[model].fallback.clone());
        }
        // The item's cache saves laying out the same words again.
        new.cache = std::mem::take(&mut scene[id].cache);
        scene[id] = new;
    }

    fn pose(text: &Text) -> Pose {
        Pose::new(text.position, text.rotation, text.scale)
    }

    fn place(&self, text: &mut Text, pose: Pose) {
        (text.position, text.rotation, text.scale) = (pose.position, pose.rotation, pose.scale.truncate());
    }

    fn visible(text: &mut Text) -> &mut bool {
        &mut text.visible
    }
}

fn find<T: Item>(scene: &mut PixloomScene, kind: &str, name: &Option<String>) -> Option<Id<T>> {
    scene.find_or_warn(kind, name.as_ref()?)
}

/// Gives a component the methods that every kind has, and `on` if it has a layer.
macro_rules! methods {
    ($component:ty, $item:ty) => {
        impl From<$item> for $component {
            fn from(item: $item) -> Self {
                Self::default().with(|own| *own = item)
            }
        }

        impl $component {
            /// [Binds](crate#items-of-the-file) the entity to the scene's item of this name, in place of adding one.
            pub fn bound_to(name: impl Into<String>) -> impl Bundle {
                (Self::default(), Binding::<$item>::new(name))
            }

            /// The same component, with any change to its item.
            #[must_use]
            pub fn with(mut self, change: impl FnOnce(&mut $item)) -> Self {
                change(&mut self);
                self
            }
        }
    };
    ($component:ty, $item:ty, on) => {
        methods!($component, $item);

        impl $component {
            /// The same component, on the scene's layer of this name.
            #[must_use]
            pub fn on(self, layer: impl Into<String>) -> Self {
                Self { layer: Some(layer.into()), ..self }
            }
        }
    };
}

methods!(PixloomSprite, Sprite, on);
methods!(PixloomLight, Light);
methods!(PixloomBlock, Block, on);
methods!(PixloomText, Text, on);
