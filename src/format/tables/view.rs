//! The canvas, the camera, the split screen and the sun's shadow.

use super::declare::tables;
use crate::format::choices::*;
use crate::format::numbers::*;
use crate::format::values::*;

tables! {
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
        /// [width, height] of a grid from the origin. It aims at the centre of the cell that holds its target.
        room: Resolution,
        /// Seconds over which it glides when `follow` changes. Default: 0.
        transition: Amount,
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
}
