//! Drags out a new block.

use glam::{DVec2, DVec3};

use super::adding::Home;
use super::options::{BlockForm, Grid, Options};
use crate::edit::draft::{Draft, Refusal};
use crate::edit::text::{Item, Kind, spell_point};
use crate::edit::view::Space;
use crate::scene::{Block, Color, Id, Layer, LayerKind};
use crate::solid::Compass;

const HEIGHT: f64 = 16.0;
/// Without it, a new solid shows no edges until the scene is lit.
pub(super) const SHADE: f32 = 0.5;
/// The height of a stair, which is what a walker climbs by default.
const STAIR: f64 = 4.0;

pub(crate) struct Build {
    home: Home,
    world: Space,
    /// The point of the floor at which the drag began.
    start: DVec3,
    /// It is in the scene, and not yet in the text.
    block: Id<Block>,
    form: BlockForm,
}

impl Build {
    pub(crate) fn new(draft: &mut Draft, world: Space, floor: DVec3, options: &Options) -> Self {
        let (home, scene) = (Home::upright(draft), &mut draft.scene);
        let layer = home.id.unwrap_or_else(|| {
            scene.default_layer().unwrap_or_else(|| scene.add_named("default", Layer::default()));
            scene.add(Layer::new(LayerKind::Upright))
        });
        let shade = (scene[layer].shade == 0.0).then_some(SHADE);
        let start = options.grid.snap_ground(floor);
        let block = Block { position: start - home.origin, color: options.color, shade, ..Block::new(DVec3::ONE) };
        Self { block: scene.add(block.on(layer)), home, world, start, form: options.form }
    }

    /// A slope rises the way that the pointer has gone.
    pub(crate) fn to(&self, draft: &mut Draft, pointer: DVec2, grid: Grid) -> Option<()> {
        let end = grid.snap_ground(self.world.level(pointer, self.start)?);
        let (block, way) = (&mut draft.scene[self.block], (end - self.start).truncate());
        block.position = self.start.min(end) - self.home.origin;
        block.size = way.abs().max(DVec2::splat(grid.0)).extend(HEIGHT);
        let side = Compass::ALL.into_iter().max_by(|a, b| a.step().dot(way).total_cmp(&b.step().dot(way)));
        block.slope = side.filter(|_| self.form != BlockForm::Box);
        block.steps = steps(self.form, HEIGHT);
        Some(())
    }

    pub(crate) fn size(&self, draft: &Draft) -> DVec3 {
        draft.scene[self.block].size
    }

    pub(crate) fn write(&self, draft: &mut Draft) -> Result<Item, Refusal> {
        let (block, item) = (&draft.scene[self.block], draft.outline.next(Kind::Block));
        let size = format!("size = {}", spell_point(block.size, &serde_json::Value::Null));
        let mut keys = vec![self.home.key(), self.home.position(block.position + self.home.origin), size];
        keys.extend(slope_keys(block.slope, block.steps));
        keys.push(color_key(block.color));
        keys.extend(block.shade.map(|shade| format!("shade = {shade}")));
        draft.edit(|document| self.home.declare(document).and_then(|()| document.add(Kind::Block, &keys)))?;
        Ok(item)
    }
}

pub(super) fn steps(form: BlockForm, height: f64) -> u32 {
    if form == BlockForm::Stairs { (height / STAIR).ceil().clamp(2.0, 1024.0) as u32 } else { 0 }
}

pub(super) fn slope_keys(slope: Option<Compass>, steps: u32) -> impl Iterator<Item = String> {
    let slope = slope.map(|side| format!(r#"slope = "{}""#, ["north", "east", "south", "west"][side as usize]));
    slope.into_iter().chain((steps > 0).then(|| format!("steps = {steps}")))
}

pub(super) fn color_key(Color { r, g, b, .. }: Color) -> String {
    format!(r##"color = "#{r:02x}{g:02x}{b:02x}""##)
}
