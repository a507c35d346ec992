//! The signature of every function and constant in 0.1.0. Compiling is the test.
#![allow(clippy::type_complexity)]

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use pixloom::glam::{DMat4, DVec2, DVec3, IVec2, UVec2};
use pixloom::image::RgbaImage;
use pixloom::projection::{Insets, Rect, ScreenToGround, UiMatch, UiScale};
use pixloom::wgpu::TextureFormat;
use pixloom::*;

const _: fn(&Diagnostic) -> &std::path::Path = Diagnostic::file;
const _: fn(&Diagnostic) -> Option<usize> = Diagnostic::line;
const _: fn(&Diagnostic) -> &str = Diagnostic::message;
const _: fn(&Diagnostic) -> Option<&str> = Diagnostic::help;
const _: fn(&LoadError) -> &[Diagnostic] = LoadError::diagnostics;
const _: fn() -> Loader = Loader::new;
const _: fn(&Loader) -> &[Diagnostic] = Loader::warnings;
const _: fn(&Loader) -> &[PathBuf] = Loader::files;
const _: fn() -> String = scene_schema;
const _: fn(u32, u32) -> Viewport = Viewport::new;
const _: fn(Viewport, IVec2) -> Viewport = Viewport::at;
const _: fn(&Scene, Viewport) -> Frame = Scene::plan;
const _: fn(&Scene, Viewport, &PlanOptions) -> Frame = Scene::plan_with;
const _: fn(&Frame) -> Viewport = Frame::viewport;
const _: fn(&Frame) -> f64 = Frame::scale;
const _: fn(&Frame) -> DVec2 = Frame::origin;
const _: fn(&Frame) -> Rect = Frame::picture;
const _: fn(&Frame) -> Rect = Frame::play_area;
const _: fn(&Frame) -> &[View] = Frame::views;
const _: fn(&Frame, &Scene, Id<Sprite>) -> Option<DVec2> = Frame::locate;
const _: fn(&Frame, DVec2) -> Pick = Frame::pick;
const _: fn(&View) -> &[Id<Sprite>] = View::targets;
const _: fn(&View) -> DVec2 = View::camera;
const _: fn(&View) -> f64 = View::scale;
const _: fn(&View, DVec3) -> Option<DVec2> = View::project;
const _: fn(&View, DVec2) -> Option<DVec2> = View::ground;
const _: fn() -> Result<Headless, RenderError> = Headless::new;
const _: fn(&mut Headless, &Frame) -> Result<RgbaImage, RenderError> = Headless::render;
const _: fn(&Scene, u32, u32) -> Result<RgbaImage, RenderError> = Scene::to_image;
const _: fn(&wgpu::Device, &wgpu::Queue) -> Renderer = Renderer::new;
const _: fn(&mut Renderer, u64) = Renderer::set_atlas_budget;
const _: fn(&Renderer, Target) -> Result<Output, RenderError> = Renderer::output;
const _: fn(&mut Renderer, &mut wgpu::CommandEncoder, &Frame, &mut Output) -> Result<(), RenderError> =
    Renderer::prepare;
const _: fn(&Output, &mut wgpu::RenderPass<'_>) = Output::render;
const _: fn(TextureFormat) -> Target = Target::new;
const _: fn(f64, DVec2, Insets, Range<f64>) -> DMat4 = projection::perspective;
const _: fn(f64, DVec2, Insets, Range<f64>) -> DMat4 = projection::orthographic;
const _: fn(DMat4, DVec2) -> ScreenToGround = ScreenToGround::new;
const _: fn(&ScreenToGround, DVec2) -> Option<DVec2> = ScreenToGround::at;
const _: fn(Insets, f64) -> Insets = Insets::scaled;
const _: fn(Insets, DVec2) -> Rect = Insets::play_area;
const _: fn(DVec2, UiMatch) -> UiScale = UiScale::new;
const _: fn(UiScale, DVec2) -> f64 = UiScale::pixels_per_unit;
const _: fn(UiScale, DVec2) -> DVec2 = UiScale::canvas_size;
const _: fn(f64) -> f64 = projection::snap;
const _: fn(DVec2, DVec2) -> Rect = Rect::new;
const _: fn(Rect) -> DVec2 = Rect::size;
const _: fn(Rect, DVec2) -> bool = Rect::contains;
const _: fn(DVec2, f64, f64, DVec2) -> DMat4 = projection::view;
const _: fn(DVec2) -> DMat4 = projection::shadow;
const _: fn() -> DMat4 = projection::mirror;
const _: fn(Insets, InsetUnit) -> Inset = Inset::new;
const _: fn(&Clip) -> f64 = Clip::duration;
const _: fn(&Clip, f64) -> u32 = Clip::frame_at;
const _: fn(u8, u8, u8) -> Color = Color::rgb;
const _: fn(u8, u8, u8, u8) -> Color = Color::rgba;
const _: fn(RgbaImage) -> Image = Image::new;
const _: fn(RgbaImage, UVec2) -> Result<Image, DataError> = Image::sheet;
const _: fn(Image, UVec2, u32, u32) -> Result<Image, DataError> = Image::cut;
const _: fn(&Image) -> u32 = Image::frame_count;
const _: fn(&Image, u32) -> Option<UVec2> = Image::frame_size;
const _: fn(LayerKind) -> Layer = Layer::new;
const _: fn(&Property) -> Option<bool> = Property::as_bool;
const _: fn(&Property) -> Option<i64> = Property::as_i64;
const _: fn(&Property) -> Option<f64> = Property::as_f64;
const _: fn(&Property) -> Option<&str> = Property::as_str;
const _: fn(&Map) -> UVec2 = Map::size;
const _: fn(&Map) -> UVec2 = Map::cell_size;
const _: for<'a> fn(&'a Map, &str) -> Option<&'a MapLayer> = Map::layer;
const _: for<'a> fn(&'a mut Map, &str) -> Option<&'a mut MapLayer> = Map::layer_mut;
const _: fn(&Map) -> &Tileset = Map::tileset;
const _: fn(&Map, Tile) -> Option<&TileKind> = Map::kind;
const _: fn(&Map) -> Rect = Map::bounds;
const _: fn(&MapLayer) -> DVec2 = MapLayer::offset;
const _: fn(&MapLayer) -> Option<&TileGrid> = MapLayer::tiles;
const _: fn(&mut MapLayer) -> Option<&mut TileGrid> = MapLayer::tiles_mut;
const _: fn(&MapLayer) -> &[MapObject] = MapLayer::objects;
const _: fn(&mut MapLayer) -> &mut [MapObject] = MapLayer::objects_mut;
const _: fn(&MapObject) -> Rect = MapObject::bounds;
const _: fn() -> Scene = Scene::new;
const _: fn(&Scene) -> f64 = Scene::time;
const _: fn(&mut Scene, f64) = Scene::advance;
const _: fn(&mut Scene, f64) = Scene::set_time;
const _: fn(&Scene, Id<Sprite>) -> Option<DVec3> = Scene::position;
const _: fn(&mut Scene, Id<Sprite>, &str) -> bool = Scene::play;
const _: fn(&Scene, Id<Sprite>) -> bool = Scene::clip_ended;
const _: fn(Id<Image>) -> Sprite = Sprite::new;
const _: fn(UVec2, Color) -> Sprite = Sprite::solid;
const _: fn(Sprite, DVec2) -> Sprite = Sprite::at;
const _: fn(Sprite, Id<Layer>) -> Sprite = Sprite::on;
const _: fn(&mut Sprite, DVec2) = Sprite::step;
const _: fn(&str, &str, &str, &str) -> Walk = Walk::new;
const _: fn(Keys) -> Control = Control::new;
const _: fn(Text, DVec2) -> Text = Text::at;
const _: fn(Text, Id<Layer>) -> Text = Text::on;
const _: fn(&Scene, Id<Text>) -> Option<UVec2> = Scene::text_size;
const _: fn(Tileset, UVec2) -> TileGrid = TileGrid::new;
const _: fn(&TileGrid) -> &Tileset = TileGrid::tileset;
const _: fn(&TileGrid, IVec2) -> Option<Tile> = TileGrid::get;
const _: fn(&TileGrid, IVec2) -> Option<&TileKind> = TileGrid::kind;
const _: fn(&mut TileGrid, IVec2, Option<Tile>) = TileGrid::set;
const _: fn(&TileGrid) -> UVec2 = TileGrid::cell_size;
const _: fn(&TileGrid, DVec2) -> IVec2 = TileGrid::cell_at;
const _: fn(&TileGrid, IVec2) -> DVec2 = TileGrid::cell_center;
const _: fn(TileGrid) -> Tilemap = Tilemap::new;
const _: fn(u32) -> Tile = Tile::new;
const _: fn(Tile) -> u32 = Tile::index;
const _: fn(Tile) -> bool = Tile::flip_x;
const _: fn(Tile) -> bool = Tile::flip_y;
const _: fn(Tile) -> bool = Tile::flip_diagonal;
const _: fn(Tile, bool) -> Tile = Tile::with_flip_x;
const _: fn(Tile, bool) -> Tile = Tile::with_flip_y;
const _: fn(Tile, bool) -> Tile = Tile::with_flip_diagonal;
const _: fn(&Image) -> Tileset = Tileset::new;
const _: fn(&mut Tileset, &Image, &Clip) -> Tile = Tileset::add_animated;
const _: fn(&Tileset, Tile) -> Option<&TileKind> = Tileset::kind;
const _: fn(&mut Tileset, Tile) -> Option<&mut TileKind> = Tileset::kind_mut;
const _: fn(&Scene) -> bool = Scene::is_animated;

// What a program may use in a constant.
const _: [Color; 5] = [Color::BLACK, Color::WHITE, Color::TRANSPARENT, Color::rgb(1, 2, 3), Color::rgba(1, 2, 3, 4)];
const _: Rect = Rect::new(DVec2::ZERO, DVec2::ONE);

// Generic functions, called with no more than their bounds promise.

fn _items<T: Item>(scene: &mut Scene, [a, b]: [T; 2], name: impl Into<String>) -> [Id<T>; 2] {
    let _: fn(&mut Scene, Id<T>) -> Option<T> = Scene::remove::<T>;
    let _: fn(&Scene, Id<T>) -> Option<&T> = Scene::get::<T>;
    let _: fn(&mut Scene, Id<T>) -> Option<&mut T> = Scene::get_mut::<T>;
    let _: fn(&Scene, &str) -> Option<Id<T>> = Scene::find::<T>;
    let _: fn(&Scene, Id<T>) -> Option<&str> = Scene::name::<T>;
    let ids = [scene.add::<T>(a), scene.add_named::<T>(name, b)];
    let _: &mut T = &mut scene[ids[0]];
    let _: Option<(Id<T>, &T)> = Scene::iter::<T>(scene).next();
    ids
}

fn _loading(
    reader: impl Fn(&std::path::Path) -> io::Result<Vec<u8>> + 'static,
    setting: impl Into<String>,
    path: impl AsRef<std::path::Path> + Copy,
) {
    let mut loader: Loader = Loader::new().reader(reader).set(setting);
    let _: Result<Scene, LoadError> = loader.scene(path);
    let _: Result<Image, LoadError> = loader.image(path);
    let _: Result<Map, LoadError> = loader.map(path);
    let _: Result<Font, LoadError> = loader.font(path);
    let _: Result<Scene, LoadError> = Scene::load(path);
}

fn _constructors(
    frames: impl IntoIterator<Item = u32>,
    timed: impl IntoIterator<Item = (u32, f64)>,
    points: impl IntoIterator<Item = DVec3>,
    text: impl Into<String> + Copy,
    number: f64,
) -> (Clip, Clip, Path, Playback, Text) {
    let (once, path) = (Repeat::Once, Path::new(points, number, Repeat::Loop));
    (Clip::new(frames, number, once), Clip::timed(timed, once), path, Playback::new(text, number), Text::new(text))
}

fn _iterators(scene: &Scene, map: &Map, grid: &TileGrid, tileset: &Tileset) {
    fn first<T>(mut items: impl Iterator<Item = T> + Send + Sync) -> Option<T> {
        items.next()
    }
    let _: Option<(Id<Sprite>, &Sprite)> = first(scene.iter());
    let _: Option<&MapObject> = first(map.objects());
    let _: Option<(IVec2, Tile)> = first(grid.iter());
    let _: Option<(Tile, &TileKind)> = first(tileset.iter());
}
