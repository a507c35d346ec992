//! Every field and variant in 0.1.0. Compiling is the test.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pixloom::glam::{BVec2, DVec2, DVec3, IVec2, UVec2, Vec2};
use pixloom::projection::{Insets, Rect, UiMatch, UiScale};
use pixloom::wgpu::TextureFormat;
use pixloom::*;

/// Each struct has these fields, of exactly these types, and may gain more.
macro_rules! fields {
    ($($name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        const _: fn(&mut $name) = |item| { $(let _: *mut $kind = &raw mut item.$field;)* };
    )*};
}

/// A program may write each struct as a literal, so it can gain no field.
macro_rules! literals {
    ($($name:ident { $($field:ident: $kind:ty),* })*) => {$(
        const _: fn($($kind),*) -> $name = |$($field),*| $name { $($field),* };
    )*};
}

/// Each enum has these variants, and may gain more.
macro_rules! variants {
    ($($name:ident { $($variant:ident $(($($kind:ty),*))?),* $(,)? })*) => {$($(
        const _: $(fn($($kind),*) ->)? $name = $name::$variant;
    )*)*};
}

/// A program may match each enum with no wildcard, so it can gain no variant.
macro_rules! exhaustive {
    ($($name:ident { $($variant:ident),* })*) => {$(
        const _: fn($name) = |value| match value { $($name::$variant => ()),* };
    )*};
}

fields! {
    Viewport { origin: IVec2, size: UVec2 }
    PlanOptions { camera: Option<Camera>, canvas: Option<Canvas>, screen_layers: bool }
    Pick { view: usize, ground: Option<DVec2>, sprite: Option<Id<Sprite>> }
    Target { format: TextureFormat, sample_count: u32, depth_format: Option<TextureFormat> }
    UiScale { reference: DVec2, matched: UiMatch }
    Camera {
        position: Option<DVec2>, offset: DVec2, zoom: f64, projection: Projection, pitch: f64, fov: f64,
        distance: Option<f64>, height_axis: DVec2, inset: Inset, follow: Vec<Id<Sprite>>, damping: DVec2,
        dead_zone: DVec2, bounds: Option<Rect>, scroll: Scroll,
    }
    Inset { sides: Insets, unit: InsetUnit }
    Split { mode: SplitMode, merge_distance: Option<DVec2>, line_width: f64, line_color: Color }
    Shadow { direction: DVec2, color: Color }
    Canvas {
        size: UVec2, fit: Fit, filter: Filter, max_size: Option<UVec2>, background: Color, border: Color,
        blending: Blending, native: bool, snap: bool,
    }
    Image { pivot: Option<Pivot>, slices: Option<[u32; 4]>, clips: BTreeMap<String, Clip> }
    Layer {
        kind: LayerKind, sort: Option<Sort>, offset: DVec2, parallax: DVec2, repeat: BVec2, period: Option<DVec2>,
        velocity: DVec2, tint: Color, opacity: f32, visible: bool, reflection: f32, map: Option<Id<Map>>,
        include: Option<Vec<String>>, exclude: Vec<String>,
    }
    Map { layers: Vec<MapLayer>, class: String, properties: Properties, background: Option<Color> }
    MapLayer { name: String, class: String, visible: bool, properties: Properties }
    MapObject {
        id: u32, name: String, class: String, position: DVec2, rotation: f64, shape: Shape, visible: bool,
        properties: Properties,
    }
    Scene { canvas: Canvas, camera: Camera, split: Split, shadow: Option<Shadow> }
    Sprite {
        position: DVec3, image: Option<Id<Image>>, layer: Option<Id<Layer>>, clip: Option<Box<Playback>>,
        walk: Option<Box<Walk>>, path: Option<Box<Path>>, attach: Option<Id<Sprite>>, frame: u32, size: Option<UVec2>,
        pivot: Option<Pivot>, rotation: f32, spin: f32, scale: Vec2, tint: Color, flash: Color, opacity: f32,
        control: Option<Control>, anchor: Anchor, fill: Option<Side>, blend: Blend, flip_x: bool, flip_y: bool,
        visible: bool, shadow: bool, reflection: bool, pickable: bool,
    }
    Playback { name: String, start: f64 }
    Walk { up: Option<String>, down: Option<String>, left: Option<String>, right: Option<String> }
    Control { keys: Keys, speed: f32 }
    Text {
        text: String, layer: Option<Id<Layer>>, position: DVec3, pivot: Option<Pivot>, anchor: Anchor,
        attach: Option<Id<Sprite>>, color: Color, outline: Option<Color>, align: Align, wrap: Option<u32>,
        font: Option<Id<Font>>,
    }
    Tilemap { grid: TileGrid, layer: Option<Id<Layer>>, position: DVec3 }
    TileKind { class: String, properties: Properties, objects: Vec<MapObject> }
}

literals! {
    Insets { left: f64, right: f64, top: f64, bottom: f64 }
    Rect { min: DVec2, max: DVec2 }
    Color { r: u8, g: u8, b: u8, a: u8 }
}

variants! {
    InsetUnit { Design, Output, Ui(UiScale) }
    Property {
        Bool(bool), Int(i64), Float(f64), String(String), File(PathBuf), Color(Color), Object(u32), Class(Properties),
        List(Vec<Property>),
    }
    Shape {
        Point, Rectangle(DVec2), Ellipse(DVec2), Capsule(DVec2), Polygon(Vec<DVec2>), Polyline(Vec<DVec2>),
        Text(String, DVec2), Tile(Tile, DVec2),
    }
    Pivot { At(Anchor), Pixels(IVec2) }
    DataError { NotAColor(String) }
    RenderError { NoAdapter(String), Device(String), UnsupportedTarget(String), AtlasFull(UVec2), TooLarge(String) }
}

exhaustive! {
    Anchor { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight }
    Side { Left, Right, Top, Bottom }
}

const _: fn(Properties) -> BTreeMap<String, Property> = |properties| properties;

fn _struct_variants(error: DataError) {
    match error {
        DataError::NoFrameFits { frame, image, .. } => _ = [frame, image, UVec2::ZERO],
        DataError::TooManyFrames { count, limit, .. } => _ = [count, limit, 0_u64],
        _ => (),
    }
}

/// A program may cast an enum with no data to a number, so new variants go last.
macro_rules! discriminants {
    ($($name:ident { $($variant:ident),* })*) => {$(
        const _: () = {
            let mut next = 0;
            $(next += 1; assert!($name::$variant as u32 + 1 == next);)*
        };
    )*};
}

discriminants! {
    Fit { Expand, Letterbox, Integer, IntegerExpand, IntegerCrop }
    Projection { Orthographic, Perspective }
    UiMatch { Width, Height }
    Scroll { Snapped, Smooth }
    SplitMode { Dynamic, Fixed, Off }
    Filter { Sharp, Smooth, Nearest }
    Blending { Srgb, Linear }
    Repeat { Loop, Once, PingPong }
    LayerKind { Ground, Upright, Screen }
    Sort { Order, Depth }
    Anchor { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight }
    Side { Left, Right, Top, Bottom }
    Keys { Wasd, Arrows, Ijkl, Numpad }
    Blend { Normal, Add, Multiply }
    Align { Left, Center, Right }
}
