//! The canvas, the camera, the split screen and the sun's shadow.

use super::prelude::*;

tables! {
    CanvasTable for Canvas {
        /// The design area in art pixels. Default: [320, 180].
        size: UVec2 [within(1.0, CANVAS_SIDE as f64)] => size,
        /// How the scale is chosen. Default: "expand".
        fit: Fit => fit,
        /// How art pixels meet output pixels. Default: "sharp".
        filter: Filter => filter,
        /// The most that an expanding fit shows; beyond it is border. Default: four times `size`.
        max_size: UVec2 [pixels(1.0)] => max_size,
        /// Behind all layers. It may be translucent. Default: "#000000".
        background: Color => background,
        /// Output that shows no canvas. Default: "#000000".
        border: Color => border,
        /// Where translucent sprites mix. Default: "srgb".
        blending: Blending => blending,
        /// Draws turned and scaled art at output resolution, free of the grid. Default: false.
        native: bool => native,
        /// With `native`, false also frees positions and the camera from the grid. Default: true.
        snap: bool => snap,
    }

    CameraTable for Camera {
        /// The point shown at the focus: [x, y] or [x, y, z]. Default: the design area's centre.
        position: DVec3 => |camera, point| (camera.position, camera.height) = (Some(point.truncate()), point.z),
        /// Added last and undamped, for look-ahead and shake. Default: [0, 0].
        offset: DVec2 => offset,
        /// Multiplies the scale of world layers, about the focus. Default: 1.
        zoom: f64 [amount()] => zoom,
        /// Whether distant art is smaller. Default: "orthographic".
        projection: Projection => |camera, projection| {
            let preset = if projection == Projection::Isometric { Camera::isometric() } else { Camera::default() };
            (camera.projection, camera.yaw, camera.pitch, camera.ground_scale) =
                (projection, preset.yaw, preset.pitch, preset.ground_scale);
        },
        /// Degrees by which it has turned clockwise from looking north. Default: 0, or -45 if isometric.
        yaw: f64 => yaw,
        /// Multiplies ground distances on screen. Default: 1, or the square root of 2 if isometric.
        ground_scale: f64 [within(1.0 / 64.0, 64.0)] => ground_scale,
        /// Degrees between the line of sight and the ground. Default: 90, straight down, or 30 if isometric.
        pitch: f64 [within(1.0, 90.0)] => pitch,
        /// The play area's vertical field of view, for perspective. Default: 60.
        fov: f64 [clamped(1.0, 179.0)] => fov,
        /// From the eye to the camera's position, for perspective. Default: what shows art at the focus 1:1.
        distance: f64 [positive()] => distance,
        /// Where one unit of height moves a point on screen. Default: [0, -1].
        height_axis: DVec2 => height_axis,
        /// The room that UI panels take. The focus is centred in what they leave.
        inset: InsetTable => |camera| &mut camera.inset,
        /// One to four sprites to keep in view, in place of `position`. Several split the screen.
        follow: Names,
        /// Half-life in seconds of the lag behind a followed sprite. Default: 0.
        damping: DVec2 [amount().or_one()] => damping,
        /// Size of the box in which a followed sprite moves without moving the camera. Default: [0, 0].
        dead_zone: DVec2 [amount().size()] => dead_zone,
        /// [x, y, width, height] of the ground that the play area stays inside.
        bounds: Rect => bounds,
        /// How an orthographic picture follows the camera. Default: "snapped".
        scroll: Scroll => scroll,
        /// [width, height] of a grid from the origin. It aims at the centre of the cell that holds its target.
        room: DVec2 [positive().size()] => room,
        /// A list of [x, y, width, height], or a layer's name for its map's levels. The one that holds the target acts as `bounds`.
        rooms: Rooms,
        /// The most design pixels by which the world jumps about. A track can fade it. Default: 0.
        shake: f64 [amount()] => shake,
        /// Seconds over which it glides when `follow`, `bounds` or the room changes. Default: 0.
        transition: f64 [amount()] => transition,
    }

    InsetTable for Inset {
        /// From the picture's left edge. Default: 0.
        left: f64 [amount()] => sides.left,
        /// From the picture's right edge. Default: 0.
        right: f64 [amount()] => sides.right,
        /// From the picture's top edge. Default: 0.
        top: f64 [amount()] => sides.top,
        /// From the picture's bottom edge. Default: 0.
        bottom: f64 [amount()] => sides.bottom,
        /// The resolution that a UI is laid out for. Insets are then in its units, not design pixels.
        reference: DVec2 [positive().size()] => |inset, reference| match &mut inset.unit {
            InsetUnit::Ui(scale) => scale.reference = reference,
            unit => *unit = InsetUnit::Ui(UiScale::new(reference, UiMatch::default())),
        },
        /// The side of the output that always measures the same as `reference`. Default: "width".
        r#match: UiMatch [needs("reference")] => |inset, side| if let InsetUnit::Ui(scale) = &mut inset.unit {
            *scale = UiScale::new(scale.reference, side);
        },
    }

    SplitTable for Split {
        /// When the picture is divided. Default: "dynamic".
        mode: SplitMode => mode,
        /// How far apart, in design pixels, targets may be and still share a view. Default: half the play area.
        merge_distance: DVec2 [amount().or_one()] => merge_distance,
        /// The divider.
        line: LineTable => |split| split,
    }

    LineTable for Split {
        /// In design pixels. Default: 1.
        width: f64 [amount()] => line_width,
        /// Default: "#000000".
        color: Color => line_color,
    }

    ShadowTable for Shadow {
        /// How far along the ground a shadow falls for each unit of height. Default: [0.5, -0.25].
        direction: DVec2 => direction,
        /// Laid over the ground once, however many shadows overlap. Default: "#00000060".
        color: Color => color,
    }
}
