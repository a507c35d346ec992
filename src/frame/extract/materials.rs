//! Looks up shaders, colour swaps and masks, and puts each in the frame's tables once.

use rustc_hash::FxHashMap;

use crate::frame::draw::{EffectStack, MaskRef, MaterialId, RecolorId, Styles};
use crate::scene::{Effect, EffectSource, Id, Mask, Material, Recolor, Scene};
use crate::shader::{Params, Shader};

/// A style cannot name more shaders than this.
const MOST_SHADERS: usize = 1 << 16;

#[derive(Default)]
pub(super) struct MaterialCache {
    shaders: FxHashMap<Id<Shader>, u32>,
    /// The key includes the bits of the time, since the world and the screen have a clock each.
    recolors: FxHashMap<(Id<Recolor>, u64), RecolorId>,
    /// One use of each sprite or shape that is a mask, in the order of their indices.
    pub(super) masks: Vec<Mask>,
    mask_indices: FxHashMap<Id<()>, usize>,
}

impl MaterialCache {
    /// `None` also for a shader that has been removed, so the item is drawn without it.
    pub(super) fn material(
        &mut self,
        scene: &Scene,
        material: Option<&Material>,
        styles: &mut Styles,
    ) -> Option<MaterialId> {
        let material = material?;
        self.with_values(scene, material.shader, &material.params, styles)
    }

    fn with_values(
        &mut self,
        scene: &Scene,
        id: Id<Shader>,
        values: &Params,
        styles: &mut Styles,
    ) -> Option<MaterialId> {
        let shader = scene.get(id).filter(|_| styles.shaders.len() < MOST_SHADERS)?;
        let index = *self.shaders.entry(id).or_insert_with(|| {
            styles.shaders.push(shader.clone());
            styles.shaders.len() as u32 - 1
        });
        Some(styles.add_material(index, values))
    }

    pub(super) fn recolor(
        &mut self,
        scene: &Scene,
        id: Option<Id<Recolor>>,
        time: f64,
        styles: &mut Styles,
    ) -> Option<RecolorId> {
        let recolor = scene.get(id?)?;
        Some(*self.recolors.entry((id?, time.to_bits())).or_insert_with(|| styles.add_recolor(recolor.pairs_at(time))))
    }

    /// `None` also for a mask whose sprite or shape has been removed, so the item is drawn whole.
    pub(super) fn mask(&mut self, scene: &Scene, mask: Option<&Mask>) -> Option<MaskRef> {
        let mask = mask.filter(|mask| scene.mask_source(mask).is_some())?;
        let index = *self.mask_indices.entry(mask.source).or_insert_with(|| {
            self.masks.push(*mask);
            self.masks.len() - 1
        });
        MaskRef::new(index, mask.invert)
    }

    /// The visible effects on the sources that are `wanted`.
    pub(super) fn effects(
        &mut self,
        scene: &Scene,
        wanted: impl Fn(EffectSource) -> bool,
        styles: &mut Styles,
    ) -> EffectStack {
        let mut stack =
            EffectStack { world_time: scene.time(), screen_time: scene.screen_time(), ..EffectStack::default() };
        for (_, effect) in scene.iter::<Effect>().filter(|(_, effect)| effect.visible && wanted(effect.on)) {
            let list = if effect.on == EffectSource::World { &mut stack.world } else { &mut stack.output };
            list.extend(self.with_values(scene, effect.shader, &effect.params, styles));
        }
        stack
    }
}
