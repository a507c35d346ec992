//! Sprites and how they move.

use super::glow::MaskKey;
use super::prelude::*;

tables! {
    SpriteTable for Sprite {
        /// The name of an [image] table, or a file's path. Without it the sprite is a solid rectangle.
        image: String,
        /// The size of a solid rectangle, or the area that the image tiles or nine-slices.
        size: UVec2 [pixels(0.0)] => size,
        /// The colour of a solid rectangle. Default: "#ffffff".
        color: Color,
        /// What `follow`, `parent`, `attach` and a game call it.
        name: String,
        /// Default: its parent's, else "default".
        layer: String,
        /// The sprite from whose pivot `position` counts, and whose transform, opacity and visibility it takes on.
        parent: String,
        /// Within a layer, or among things of equal depth, higher is in front. Default: 0.
        order: i32 => order,
        /// Where its pivot is: [x, y] or [x, y, z]. Default: [0, 0].
        position: DVec3 => position,
        /// Its point that stands at `position`. Default: the image's, else "bottom" if upright, else "top-left".
        pivot: Pivot => pivot,
        /// On a screen layer: the point of the picture from which `position` counts. Default: "top-left".
        anchor: Anchor => anchor,
        /// On a screen layer: the sprite from whose shown point `position` counts.
        attach: String,
        /// On a screen layer: the inset that it covers, or "all" for the whole picture.
        fill: Fill => fill,
        /// The frame shown while no clip plays: its number, or the name of an atlas's region. Default: 0.
        frame: Frame,
        /// The clip of its image that it plays.
        clip: String,
        /// The time of the clip's first frame. Default: 0.
        clip_start: f64 [needs("clip")] => |sprite, time| sprite.clip.iter_mut().for_each(|clip| clip.start = time),
        /// Multiplies the rate of all its clips; 0 holds the frame. Default: 1.
        clip_speed: f32 [not_negative()] => clip_speed,
        /// The way that it faces, in degrees clockwise from east. Walking sets it. Default: 90.
        direction: f64 => |sprite, degrees| sprite.face(degrees % 360.0),
        /// Clips that take over while it moves, by the way that it faces on screen.
        walk: WalkTable,
        /// Clips for standing still, once it has walked or if it has a `direction`.
        idle: WalkTable,
        /// Mirrors the image left to right inside its rectangle. Default: false.
        flip_x: bool => flip_x,
        /// Mirrors the image top to bottom inside its rectangle. Default: false.
        flip_y: bool => flip_y,
        /// Degrees clockwise about the pivot, after flips and scale. Default: 0.
        rotation: f64 => |sprite, degrees| sprite.rotation = (degrees % 360.0) as f32,
        /// Degrees a second, added to `rotation`. Default: 0.
        spin: f32 => spin,
        /// About the pivot. A negative scale mirrors. Default: 1.
        scale: Vec2 [or_one()] => scale,
        /// Multiplies every colour. Default: "#ffffff".
        tint: Color => tint,
        /// Default: 1.
        opacity: f32 [fraction()] => opacity,
        /// Default: true.
        visible: bool => visible,
        /// A colour laid over its own pixels, by that colour's alpha.
        flash: Color => flash,
        /// The colour of the transparent pixels that share a side with its opaque ones. Default: none.
        outline: Color => outline,
        /// How it mixes with what is behind it. Default: "normal".
        blend: Blend => blend,
        /// On an upright layer: whether it casts a shadow. Default: true.
        shadow: bool => shadow,
        /// On an upright layer: whether water mirrors it. Default: true.
        reflection: bool => reflection,
        /// On an upright layer: how the art stands. Default: its image's, else "card".
        pose: SpritePose => |sprite, pose| sprite.form.get_or_insert_default().pose = Some(pose),
        /// Makes a card a solid on this convex polygon around its pivot, or on a [width, depth] centred there.
        footprint: Footprint => |sprite, outline| sprite.form.get_or_insert_default().footprint = Some(outline),
        /// With a footprint: the solid's height. Default: its image's, else that of the art above its pivot.
        height: f64 [amount()] => |sprite, height| sprite.form.get_or_insert_default().height = Some(height),
        /// As a solid: how much its sides are darkened. Default: its image's, else its layer's.
        shade: f32 [fraction()] => |sprite, shade| sprite.form.get_or_insert_default().shade = Some(shade),
        /// As a solid: leaves it out of any view whose target is beneath it. Default: false.
        cutaway: bool => |sprite, is_on| sprite.form.get_or_insert_default().cutaway = is_on,
        /// On an upright layer: laid over the picture wherever a face or a later card hides one of its pixels.
        silhouette: Color => silhouette,
        /// Whether picking finds it. Default: true.
        pickable: bool => pickable,
        /// Whether light and fog change it. Default: true.
        lit: bool => lit,
        /// With [glow]: the share of its light that spreads, from 0 to 1. Default: 0.
        glow: f32 [fraction()] => glow,
        /// The name of the sprite or shape inside which it shows, or { by = NAME, invert = true } for outside.
        mask: MaskKey,
        /// How it is read where it is turned, or scaled by a fraction. Default: its image's.
        resample: Resample => resample,
        /// The name of a [shader.NAME] table. Default: its layer's.
        shader: String,
        /// Values for the shader, which override its own one by one.
        params: Named<Param>,
        /// The name of a [recolor.NAME] table. Default: its layer's.
        recolor: String,
        /// A walk at constant speed, in place of `position`.
        path: PathTable => |sprite| sprite.path.as_deref_mut(),
        /// The keys with which the viewer moves it.
        control: Keys => |sprite, keys| sprite.control = Some(Control::new(keys)),
        /// With `control`: units a second. Default: 60.
        speed: f32 [amount()] => |sprite, speed| sprite.control.iter_mut().for_each(|keys| keys.speed = speed),
        /// Whether it stands on the floor under its position. Default: false, or true with `control` among solids.
        grounded: bool => grounded,
        /// With `control`: from its pivot to each side of the square that solids and walls stop. Default: 4.
        radius: f64 [within(0.0, Body::LARGEST_RADIUS)] => |sprite, radius| sprite.body.get_or_insert_default().radius = radius,
        /// The highest ledge that it climbs, with `control` or grounded on a path. Default: 4.
        step: f64 [not_negative()] => |sprite, step| sprite.body.get_or_insert_default().step = step,
        /// With `control`: whether solids and walls stop it. Default: true.
        collides: bool => |sprite, collides| sprite.body.get_or_insert_default().collides = collides,
    }

    WalkTable {
        /// The clip for up on screen.
        up: String,
        /// The clip for down on screen.
        down: String,
        /// The clip for left on screen.
        left: String,
        /// The clip for right on screen.
        right: String,
        /// The clip for up and to the left on screen.
        up_left: String,
        /// The clip for up and to the right on screen.
        up_right: String,
        /// The clip for down and to the left on screen.
        down_left: String,
        /// The clip for down and to the right on screen.
        down_right: String,
    }

    PathTable for Path {
        /// Each is [x, y] or [x, y, z]. The walk starts on the first.
        points: Vec<DVec3> [wanted()],
        /// Units a second. Default: 30.
        speed: f64 [amount()] => speed,
        /// What happens at the last point. Default: "loop", straight back to the first.
        repeat: Repeat,
    }
}
