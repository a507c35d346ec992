//! The traits of every type in 0.1.0, auto traits too. Compiling is the test.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Mul;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use pixloom::projection::{Insets, Rect, ScreenToGround, UiMatch, UiScale};
use pixloom::*;

macro_rules! implemented {
    ($([$($bounds:tt)*] $($name:ty),*;)*) => {$(
        const _: () = {
            const fn check<T: $($bounds)* + 'static>() {}
            $(check::<$name>();)*
        };
    )*};
}

implemented! {
    [Clone + Copy + Debug + Default + Eq + Hash + PartialEq]
        Viewport, Fit, Projection, UiMatch, Scroll, SplitMode, Filter, Blending, Repeat, Color, LayerKind, Anchor,
        Blend, Align;
    [Clone + Copy + Debug + Default + PartialEq] Pick, Insets, Rect, Inset, InsetUnit, Shadow;
    [Clone + Copy + Debug + Eq + Hash + PartialEq] Target, Sort, Pivot, Side, Keys, Tile;
    [Clone + Copy + Debug + PartialEq] ScreenToGround, UiScale, Control;
    [Clone + Debug] Frame, View, Font, Image, MapLayer, MapObject, TileGrid, Tilemap;
    [Clone + Debug + Default] Map, Scene, TileKind, Tileset;
    [Clone + Debug + Default + PartialEq] PlanOptions, Camera, Split, Canvas, Layer, Sprite, Walk;
    [Clone + Debug + Eq + PartialEq] Diagnostic, LoadError;
    [Clone + Debug + PartialEq] DataError, RenderError, Clip, Property, Shape, Path, Playback, Text;
    [Debug] Headless, Renderer, Output;
    [Debug + Default] Loader;
    [Clone + Copy + Debug + Eq + Hash + Ord] Id<Sprite>, Id<Loader>;
    [Display] Diagnostic;
    [Error] DataError, LoadError, RenderError;
    [FromStr<Err = DataError> + Mul<Output = Color>] Color;
    [From<Anchor>] Pivot;
    [Item] Font, Image, Layer, Map, Sprite, Text, Tilemap;
    [Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]
        Align, Anchor, Blend, Blending, Camera, Canvas, Clip, Color, Control, DataError, Diagnostic, Filter, Fit, Font,
        Frame, Id<Loader>, Image, Inset, InsetUnit, Insets, Keys, Layer, LayerKind, LoadError, Map, MapLayer, MapObject,
        Path, Pick, Pivot, PlanOptions, Playback, Projection, Property, Rect, RenderError, Repeat, Scene,
        ScreenToGround, Scroll, Shadow, Shape, Side, Sort, Split, SplitMode, Sprite, Target, Text, Tile, TileGrid,
        TileKind, Tilemap, Tileset, UiMatch, UiScale, View, Viewport, Walk;
    [Send + Sync + Unpin] Renderer, Output, Headless;
    [Unpin] Loader;
}
