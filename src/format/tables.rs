//! The one description of the scene format. Editors show these doc comments through the schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::choices::*;
use super::key::Key;
use super::numbers::*;
use super::values::*;

/// Declares tables. Every field is a [`Key`], so that each can be absent or mistaken by itself.
macro_rules! tables {
    ($($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $value:ty,)* })*) => {$(
        #[derive(Debug, Default, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        $(#[$meta])*
        pub(super) struct $name {
            $($(#[$field_meta])* pub(super) $field: Key<$value>,)*
        }
    )*};
}

tables! {
    /// A scene for Pixloom. One unit is one art pixel: x runs right, y down, and z is height.
    /// Angles are degrees clockwise, times are seconds, and paths are relative to this file.
    #[schemars(title = "Pixloom scene")]
    SceneFile {
        /// The version of the scene format.
        format: Version,
        /// The design area, and how it meets the output.
        canvas: CanvasTable,
        /// What the world is seen through.
        camera: CameraTable,
        /// How several followed sprites share the picture.
        split: SplitTable,
        /// When present, what stands on upright layers casts shadows.
        shadow: ShadowTable,
        /// Images by name, with their frames and clips.
        image: BTreeMap<String, Key<ImageTable>>,
        /// Layers from back to front. Screen layers are drawn after all others.
        layer: Vec<Key<LayerTable>>,
        /// Images and solid rectangles, each at a place.
        sprite: Vec<Key<SpriteTable>>,
        /// Tile grids typed as rows of characters.
        tilemap: Vec<Key<TilemapTable>>,
        /// Text on the pixel grid.
        text: Vec<Key<TextTable>>,
    }

    CanvasTable {
        /// The design area in art pixels. Default: [320, 180].
        size: CanvasSize,
        /// How the scale is chosen. Default: "expand".
        fit: Fit,
        /// How art pixels meet output pixels. Default: "sharp".
        filter: Filter,
        /// The most that an expanding fit shows; beyond it is border. Default: four times `size`.
        max_size: Size,
        /// Behind all layers. It may be translucent. Default: "#000000".
        background: Color,
        /// Output that shows no canvas. Default: "#000000".
        border: Color,
        /// Where translucent sprites mix. Default: "srgb".
        blending: Blending,
        /// Draws turned and scaled art at output resolution, free of the grid. Default: false.
        native: bool,
        /// With `native`, false also frees positions and the camera from the grid. Default: true.
        snap: bool,
    }

    CameraTable {
        /// The ground point shown at the focus. Default: the design area's centre.
        position: Vector,
        /// Added last and undamped, for look-ahead and shake. Default: [0, 0].
        offset: Vector,
        /// Multiplies the scale of world layers, about the focus. Default: 1.
        zoom: Amount,
        /// Whether distant art is smaller. Default: "orthographic".
        projection: Projection,
        /// Degrees between the line of sight and the ground. Default: 90, straight down.
        pitch: Pitch,
        /// The play area's vertical field of view, for perspective. Default: 60.
        fov: FieldOfView,
        /// From the eye to the camera's position, for perspective. Default: what shows art at the focus 1:1.
        distance: Factor,
        /// Where one unit of height moves a point on screen. Default: [0, -1].
        height_axis: Vector,
        /// The room that UI panels take. The focus is centred in what they leave.
        inset: InsetTable,
        /// One to four sprites to keep in view, in place of `position`. Several split the screen.
        follow: Names,
        /// Half-life in seconds of the lag behind a followed sprite. Default: 0.
        damping: Amounts,
        /// Size of the box in which a followed sprite moves without moving the camera. Default: [0, 0].
        dead_zone: Extent,
        /// [x, y, width, height] of the ground that the play area stays inside.
        bounds: Bounds,
        /// How an orthographic picture follows the camera. Default: "snapped".
        scroll: Scroll,
    }

    InsetTable {
        /// From the picture's left edge. Default: 0.
        left: Amount,
        /// From the picture's right edge. Default: 0.
        right: Amount,
        /// From the picture's top edge. Default: 0.
        top: Amount,
        /// From the picture's bottom edge. Default: 0.
        bottom: Amount,
        /// The resolution that a UI is laid out for. Insets are then in its units, not design pixels.
        reference: Resolution,
        /// The side of the output that always measures the same as `reference`. Default: "width".
        #[serde(rename = "match")]
        matched: Match,
    }

    SplitTable {
        /// When the picture is divided. Default: "dynamic".
        mode: SplitMode,
        /// How far apart, in design pixels, targets may be and still share a view. Default: half the play area.
        merge_distance: Amounts,
        /// The divider.
        line: LineTable,
    }

    LineTable {
        /// In design pixels. Default: 1.
        width: Amount,
        /// Default: "#000000".
        color: Color,
    }

    ShadowTable {
        /// How far along the ground a shadow falls for each unit of height. Default: [0.5, -0.25].
        direction: Vector,
        /// Laid over the ground once, however many shadows overlap. Default: "#00000060".
        color: Color,
    }

    #[schemars(extend("required" = ["file"]))]
    ImageTable {
        /// A PNG, an .aseprite or .ase file, or an Aseprite JSON sheet.
        file: String,
        /// Cuts a plain image into frames of this size, numbered from 0 along rows.
        frame_size: Size,
        /// Pixels around the whole sheet. Default: 0.
        margin: Pixels,
        /// Pixels between frames. Default: 0.
        spacing: Pixels,
        /// The default pivot of sprites that use it.
        pivot: Pivot,
        /// [left, top, right, bottom]: edges that keep their size when a sprite has a `size`.
        slices: Slices,
        /// Animations by name. One replaces an Aseprite tag of the same name.
        clips: BTreeMap<String, Key<ClipTable>>,
    }

    ClipTable {
        /// Frame numbers, in the order shown. Default: every frame of the image.
        #[schemars(extend("minItems" = 1))]
        frames: Vec<Key<FrameNumber>>,
        /// Frames a second; 0 holds the first. Default: 10.
        fps: Rate,
        /// What happens at the end. Default: "loop".
        repeat: Repeat,
    }

    #[schemars(extend("required" = ["name"]))]
    LayerTable {
        /// What sprites, tilemaps and texts call it. Those that name no layer go on "default".
        name: String,
        /// How its content stands in the world. Default: "ground".
        kind: LayerKind,
        /// The order of its content. Default: "depth" if upright, else "order".
        sort: Sort,
        /// Moves everything on it. Default: [0, 0].
        offset: Vector,
        /// How fast it follows the camera: 0 is fixed in view. Default: 1.
        parallax: Numbers,
        /// The axes along which its content repeats without end. Default: "none".
        repeat: Axes,
        /// The distance between repeats. Default: the size of its content.
        period: Period,
        /// Drift, in units a second. Default: [0, 0].
        velocity: Vector,
        /// Multiplies every colour. Default: "#ffffff".
        tint: Color,
        /// Default: 1.
        opacity: Fraction,
        /// Default: true.
        visible: bool,
        /// On a ground layer: the opacity with which its pixels mirror later upright layers. Default: 0.
        reflection: Fraction,
        /// A Tiled map, XML or JSON, with its origin at `offset`.
        map: String,
        /// The map's layers or groups to draw. Default: all.
        include: Names,
        /// The map's layers or groups to leave out.
        exclude: Names,
    }

    SpriteTable {
        /// The name of an [image] table, or a file's path. Without it the sprite is a solid rectangle.
        image: String,
        /// The size of a solid rectangle, or the area that the image tiles or nine-slices.
        size: SpriteSize,
        /// The colour of a solid rectangle. Default: "#ffffff".
        color: Color,
        /// What `follow`, `attach` and a game call it.
        name: String,
        /// Default: "default".
        layer: String,
        /// Where its pivot is: [x, y] or [x, y, z]. Default: [0, 0].
        position: Point,
        /// Its point that stands at `position`. Default: the image's, else "bottom" if upright, else "top-left".
        pivot: Pivot,
        /// On a screen layer: the point of the picture from which `position` counts. Default: "top-left".
        anchor: Anchor,
        /// On a screen layer: the sprite from whose shown point `position` counts.
        attach: String,
        /// On a screen layer: the inset that it covers.
        fill: Side,
        /// The frame shown while no clip plays. Default: 0.
        frame: FrameNumber,
        /// The clip of its image that it plays.
        clip: String,
        /// The time of the clip's first frame. Default: 0.
        clip_start: Number,
        /// Clips that take over while it moves.
        walk: WalkTable,
        /// Mirrors the image left to right inside its rectangle. Default: false.
        flip_x: bool,
        /// Mirrors the image top to bottom inside its rectangle. Default: false.
        flip_y: bool,
        /// Degrees clockwise about the pivot, after flips and scale. Default: 0.
        rotation: Number,
        /// Degrees a second, added to `rotation`. Default: 0.
        spin: Number,
        /// About the pivot. A negative scale mirrors. Default: 1.
        scale: Scale,
        /// Multiplies every colour. Default: "#ffffff".
        tint: Color,
        /// Default: 1.
        opacity: Fraction,
        /// Default: true.
        visible: bool,
        /// A colour laid over its own pixels, by that colour's alpha.
        flash: Color,
        /// How it mixes with what is behind it. Default: "normal".
        blend: Blend,
        /// On an upright layer: whether it casts a shadow. Default: true.
        shadow: bool,
        /// On an upright layer: whether water mirrors it. Default: true.
        reflection: bool,
        /// Whether picking finds it. Default: true.
        pickable: bool,
        /// A walk at constant speed, in place of `position`.
        path: PathTable,
        /// The keys with which the viewer moves it.
        control: Keys,
        /// With `control`: units a second. Default: 60.
        speed: Amount,
    }

    WalkTable {
        /// The clip for going north.
        up: String,
        /// The clip for going south.
        down: String,
        /// The clip for going west.
        left: String,
        /// The clip for going east.
        right: String,
    }

    PathTable {
        /// Each is [x, y] or [x, y, z]. The walk starts on the first.
        #[schemars(extend("minItems" = 1))]
        points: Vec<Key<Point>>,
        /// Units a second. Default: 30.
        speed: Amount,
        /// What happens at the last point. Default: "loop", straight back to the first.
        repeat: Repeat,
    }

    TilemapTable {
        /// The name of an [image] table, or a file's path. Its frames are the tiles.
        image: String,
        /// What a game calls it.
        name: String,
        /// Default: "default".
        layer: String,
        /// Where its top left corner is. Default: [0, 0].
        position: Point,
        /// One line for each row, and one character for each tile. A space is empty.
        rows: String,
        /// What each character of `rows` stands for.
        legend: BTreeMap<String, Key<TileArt>>,
    }

    TextTable {
        /// What it says.
        text: String,
        /// What a game calls it.
        name: String,
        /// Default: "default".
        layer: String,
        /// Where its pivot is: [x, y] or [x, y, z]. Default: [0, 0].
        position: Point,
        /// Its point that stands at `position`. Default: "bottom" if upright, else "top-left".
        pivot: Pivot,
        /// On a screen layer: the point of the picture from which `position` counts. Default: "top-left".
        anchor: Anchor,
        /// On a screen layer: the sprite from whose shown point `position` counts.
        attach: String,
        /// Multiplies the font's colours. Default: "#ffffff".
        color: Color,
        /// The colour of a one-pixel outline.
        outline: Color,
        /// Where shorter lines stand. Default: "left".
        align: Align,
        /// The width at which lines break. Default: 0, for none.
        wrap: Pixels,
        /// A BMFont file. Default: the built-in font.
        font: String,
    }
}
