//! Sprites, and the small types of their fields.

use glam::{DVec2, DVec3, UVec2, Vec2};

use super::blend::Blend;
use super::body::Body;
use super::builders::{builders, setters};
use super::form::Form;
use super::image::Image;
use super::layer::Layer;
use super::mask::Mask;
use super::material::Material;
use super::palette::Recolor;
use super::path::Path;
use super::placement::{Anchor, Fill, Pivot};
use super::playback::{Mode, Playback, Playing};
use super::resample::Resample;
use super::walk::Walk;
use crate::scene::color::Color;
use crate::scene::store::id::Id;

/// The default `direction`.
const SOUTH: f32 = 90.0;

/// A frame of an image, or a solid rectangle, at a place.
///
/// A sprite that cannot be drawn is left out: one whose position is not finite, or whose image,
/// frame or layer does not exist.
#[derive(Clone, Debug, PartialEq)]
// The fields that planning reads for every sprite come first. Moving one touches a single cache line: its handle,
// `position`, and `size`, whose tag also says whether the slot is in use.
#[repr(C)]
pub struct Sprite {
    /// x east, y south and z up, in art pixels.
    pub position: DVec3,
    /// The area that the image tiles or nine-slices, or the size of a solid rectangle.
    pub size: Option<UVec2>,
    /// The frame shown while no clip plays.
    pub frame: u32,
    /// `None` is a solid rectangle in the colour of `tint`.
    pub image: Option<Id<Image>>,
    /// `None` is its parent's layer, or else the default layer.
    pub layer: Option<Id<Layer>>,
    /// The clip that chooses the frame. [`Scene::play`](crate::Scene::play) sets it.
    pub clip: Option<Box<Playback>>,
    /// Clips that take over while it moves, and while it stands afterwards.
    pub walk: Option<Box<Walk>>,
    /// A walk that replaces `position`.
    pub path: Option<Box<Path>>,
    /// The sprite from whose pivot `position` counts, and whose scale, rotation, flips, opacity and
    /// visibility this one takes on. A chain may have 16 links.
    pub parent: Option<Id<Sprite>>,
    /// A shader for its art. `None` is the layer's.
    pub material: Option<Box<Material>>,
    /// The sprite or shape that says where it shows.
    pub mask: Option<Box<Mask>>,
    /// Colours to swap in its art. `None` is the layer's.
    pub recolor: Option<Id<Recolor>>,
    /// On an upright layer: makes its art a solid, over the form of its image.
    pub form: Option<Box<Form>>,
    /// On an upright layer: laid over the picture, by its alpha, wherever a face or a later card hides one of its pixels.
    pub silhouette: Color,
    /// The colour of the transparent pixels that share a side with its opaque ones. It is part of the art.
    pub outline: Color,
    /// Within a layer, or among things of equal depth, higher is in front.
    pub order: i32,
    /// `None` is the image's pivot, or else the bottom on upright layers and the top left on others.
    pub pivot: Option<Pivot>,
    /// Degrees clockwise about the pivot, after flips and scale.
    pub rotation: f32,
    /// Degrees a second, added to `rotation`.
    pub spin: f32,
    /// About the pivot. A negative scale mirrors.
    pub scale: Vec2,
    /// Multiplies every colour.
    pub tint: Color,
    /// Laid over the sprite's own pixels, by its alpha.
    pub flash: Color,
    /// From 0 to 1.
    pub opacity: f32,
    /// From 0 to 1: the share of its light that spreads, if the scene has a [`Glow`](crate::Glow).
    pub glow: f32,
    /// On a screen layer: the point of the picture from which `position` counts.
    pub anchor: Anchor,
    /// On a screen layer: what it covers, in place of `size`, `pivot` and `anchor`.
    pub fill: Option<Fill>,
    /// How it mixes with what is behind it.
    pub blend: Blend,
    /// Mirrors the image left to right inside its rectangle.
    pub flip_x: bool,
    /// Mirrors the image top to bottom inside its rectangle.
    pub flip_y: bool,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether it casts a shadow, on an upright layer.
    pub shadow: bool,
    /// Whether water mirrors it, on an upright layer.
    pub reflection: bool,
    /// Whether [`Frame::pick`](crate::Frame::pick) finds it.
    pub pickable: bool,
    /// Whether light and fog change it.
    pub lit: bool,
    /// Whether it stands on the [floor](crate::Scene::floor) under its `position`, unless it has a `parent`. A sprite
    /// with `control` also does, if its space has solids.
    pub grounded: bool,
    /// How its art is read where it is turned, or scaled by a fraction. `None` is the image's way.
    pub resample: Option<Resample>,
    /// Multiplies the rate of its clips. [`Scene::set_clip_speed`](crate::Scene::set_clip_speed) changes it without
    /// making a clip jump.
    pub clip_speed: f32,
    /// The way that it faces on the ground, in degrees clockwise from east. [`step`](Self::step) sets it, and a `path`
    /// replaces it.
    pub direction: f32,
    /// The keys that walk it in the viewer, and its speed in [`Scene::steer`](crate::Scene::steer).
    pub control: Option<Control>,
    /// How it walks among solids. `None` is the default.
    pub body: Option<Box<Body>>,
    /// On a screen layer: the sprite from whose shown point `position` counts. A chain may have 16 links.
    pub attach: Option<Id<Sprite>>,
}

// Planning 100,000 moving sprites is bound by memory bandwidth.
const _: () = assert!(size_of::<Sprite>() <= 224);

impl Default for Sprite {
    fn default() -> Self {
        Self {
            position: DVec3::ZERO,
            image: None,
            layer: None,
            clip: None,
            walk: None,
            path: None,
            attach: None,
            frame: 0,
            size: None,
            pivot: None,
            rotation: 0.0,
            spin: 0.0,
            scale: Vec2::ONE,
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            opacity: 1.0,
            glow: 0.0,
            mask: None,
            control: None,
            anchor: Anchor::default(),
            fill: None,
            blend: Blend::default(),
            flip_x: false,
            flip_y: false,
            visible: true,
            shadow: true,
            reflection: true,
            pickable: true,
            parent: None,
            material: None,
            recolor: None,
            form: None,
            silhouette: Color::TRANSPARENT,
            outline: Color::TRANSPARENT,
            order: 0,
            lit: true,
            grounded: false,
            body: None,
            resample: None,
            clip_speed: 1.0,
            direction: SOUTH,
        }
    }
}

builders!(Sprite: at, on, child_of, anchored, with_pivot, with_order, with_opacity, set_scale, unlit);
setters!(Sprite: set_rotation => rotation, set_spin => spin);

impl Sprite {
    /// The image's first frame, at the origin.
    pub fn new(image: Id<Image>) -> Self {
        Self { image: Some(image), ..Self::default() }
    }

    /// A solid rectangle, at the origin.
    pub fn solid(size: impl Into<UVec2>, color: Color) -> Self {
        Self { size: Some(size.into()), tint: color, ..Self::default() }
    }

    /// The same sprite facing this many degrees clockwise from east. Call it after [`with_walk`](Self::with_walk)
    /// for its `idle` clips to show from the start.
    #[must_use]
    pub fn facing(mut self, direction: impl Into<f64>) -> Self {
        self.face(direction);
        self
    }

    /// Sets `direction`, and lets its `idle` clips show.
    pub fn face(&mut self, direction: impl Into<f64>) {
        self.direction = direction.into() as f32;
        self.walk.iter_mut().for_each(|walk| walk.has_direction = true);
    }

    /// The same sprite with clips for walking and standing.
    #[must_use]
    pub fn with_walk(self, walk: Walk) -> Self {
        Self { walk: Some(Box::new(walk)), ..self }
    }

    /// Moves it along the ground and turns it that way. It shows its `walk` clips until a step of zero.
    pub fn step(&mut self, offset: impl Into<DVec2>) {
        let offset = offset.into();
        self.position += offset.extend(0.0);
        self.walk_towards(offset);
    }

    /// Turns it as a step would, without moving it.
    pub(in crate::scene) fn walk_towards(&mut self, offset: DVec2) {
        let direction = direction_of(offset);
        self.direction = direction.unwrap_or(self.direction);
        if let Some(walk) = &mut self.walk {
            walk.is_moving = direction.is_some();
            walk.has_direction |= walk.is_moving;
        }
    }

    #[inline]
    pub(crate) fn position_at(&self, time: f64) -> DVec3 {
        self.path.as_ref().map_or(self.position, |path| path.position_at(time))
    }

    /// Whether its height may come from the floor.
    #[inline]
    pub(crate) fn may_be_grounded(&self) -> bool {
        (self.grounded | self.control.is_some()) & self.parent.is_none()
    }

    pub(in crate::scene) fn body(&self) -> Body {
        self.body.as_deref().copied().unwrap_or_default().sanitized()
    }

    /// Whether a clip may choose its frame.
    #[inline]
    pub(crate) fn plays(&self) -> bool {
        self.walk.is_some() | self.clip.is_some()
    }

    pub(crate) fn frame_at(&self, image: &Image, time: f64, yaw: f64) -> u32 {
        self.playing(image, time, yaw).map_or(self.frame, Playing::frame)
    }

    /// The clip that it shows: one that interrupts, else the walk or idle clip, else the base clip.
    pub(in crate::scene) fn playing<'a>(&self, image: &'a Image, time: f64, yaw: f64) -> Option<Playing<'a>> {
        let interrupting = self.clip.as_ref().and_then(|top| match top.mode {
            Mode::Base => None,
            Mode::Once(_) => top.playing(image, time, self.clip_speed).filter(|playing| !playing.has_ended()),
            Mode::Hold => top.playing(image, time, self.clip_speed),
        });
        interrupting
            .or_else(|| self.walking(image, time, yaw))
            .or_else(|| self.base_clip()?.playing(image, time, self.clip_speed))
    }

    /// Its walk or idle clip, as a camera with this yaw sees it. All of them run on one clock, so turning does not
    /// restart the animation.
    fn walking<'a>(&self, image: &'a Image, time: f64, yaw: f64) -> Option<Playing<'a>> {
        let walk = self.walk.as_ref()?;
        let is_moving = self.path.as_ref().map_or(walk.is_moving, |path| path.sample(time).1.truncate() != DVec2::ZERO);
        let direction =
            self.path_direction(time).or((walk.has_direction || self.direction != SOUTH).then_some(self.direction))?;
        let name = if is_moving { &walk.moving } else { &walk.idle }.nearest(f64::from(direction) - yaw)?;
        let elapsed = time * f64::from(self.clip_speed) + walk.phase;
        Some(Playing { clip: image.clips.get(name)?, elapsed, is_one_pass: false })
    }

    /// The way that it faces at a time, in degrees clockwise from east.
    pub(crate) fn direction_at(&self, time: f64) -> f32 {
        self.path_direction(time).unwrap_or(self.direction)
    }

    fn path_direction(&self, time: f64) -> Option<f32> {
        direction_of(self.path.as_ref()?.heading(time)?)
    }

    /// The clip that it shows when nothing takes over.
    pub(in crate::scene) fn base_clip(&self) -> Option<&Playback> {
        let top = self.clip.as_deref()?;
        match &top.mode {
            Mode::Base => Some(top),
            Mode::Once(base) => base.as_deref(),
            Mode::Hold => None,
        }
    }
}

/// Degrees clockwise from east, from 0 to 360, unless the vector is zero or not finite.
fn direction_of(vector: DVec2) -> Option<f32> {
    (vector != DVec2::ZERO && vector.is_finite()).then(|| vector.to_angle().to_degrees().rem_euclid(360.0) as f32)
}

/// How the viewer moves a sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Control {
    /// Which keys move it.
    pub keys: Keys,
    /// World units a second.
    pub speed: f32,
}

impl Control {
    /// These keys, at 60 units a second.
    pub fn new(keys: Keys) -> Self {
        Self { keys, speed: 60.0 }
    }
}

/// A cluster of four keys, by their place on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Keys {
    /// W, A, S and D.
    Wasd,
    /// The arrow keys.
    Arrows,
    /// I, J, K and L.
    Ijkl,
    /// 8, 4, 2 or 5, and 6 on the number pad.
    Numpad,
}
