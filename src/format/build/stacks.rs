//! `stack`, which makes an image's frames or layers the slices of a model.

use super::builder::Builder;
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::tables::{ImageTable, SpriteTable};
use crate::format::value::Stack;
use crate::import::{load, models, picture};
use crate::scene::{Image, LayerKind, LightMap, Sprite};

impl Builder<'_, '_> {
    /// Refuses the keys that a MagicaVoxel file has no use for.
    pub(super) fn check_voxel_keys(&self, table: &ImageTable) {
        let needs = "a picture, and a MagicaVoxel file is a model already";
        self.misplaced(&table.stack, "stack", needs);
        self.misplaced(&table.frame_size, "frame_size", needs);
        self.misplaced(&table.normals, "normals", needs);
        self.misplaced(&table.emission, "emission", needs);
    }

    /// Reports the keys of a sprite that its model cannot follow, if it stands as a solid.
    pub(super) fn check_model_keys(&self, table: &SpriteTable, sprite: &Sprite) {
        if self.scene.inherited_layer(sprite.layer, sprite.parent).is_none_or(|layer| layer.kind != LayerKind::Upright)
        {
            return;
        }
        if let Some((_, span)) = table.scale.given().filter(|(scale, _)| scale.x.abs() != scale.y.abs()) {
            self.report.error(span, || "a model's `scale` is one number, for all three axes");
        }
        let why = "on a model, which takes its shape from its cubes";
        self.needless(&table.size, "size", why);
        self.needless(&table.pose, "pose", why);
        self.needless(&table.footprint, "footprint", why);
    }

    /// `None` unless the table stacks the layers of an Aseprite file. `merged` is that file as it is usually read.
    pub(super) fn stack_layers(&mut self, merged: &Image, table: &ImageTable) -> Option<Option<Image>> {
        let (&stack, span) = table.stack.given()?;
        // A single frame would make a flat model, so its layers must be meant.
        if stack != Stack::Layers && (merged.frame_count() > 1 || !table.frame_size.is_absent()) {
            return None;
        }
        let Some(mut slices) = self.layers_of(&table.file) else {
            let refuse = || self.report.error(span, || "`stack = \"layers\"` needs an Aseprite file");
            return (stack == Stack::Layers).then(refuse).map(|()| None);
        };
        self.misplaced(&table.frame_size, "frame_size", "a sheet, and each layer is a slice already");
        if let Some(span) = table.emission.span() {
            let map = self.layers_of(&table.emission).ok_or_else(|| "it is not an Aseprite file".to_owned());
            let added = map.and_then(|map| picture::add_light_map(self.files, &mut slices, LightMap::Emission, &map));
            if let Err(cause) = added {
                self.report.error(span, || format!("`emission` does not match the layers of `file`: {cause}"));
            }
        }
        let stacked = self.stack(&slices, slices.frame_count() / merged.frame_count(), table);
        Some(stacked.map(|mut image| {
            (image.clips, image.pivot) = (merged.clips.clone(), merged.frame_pivot(0));
            image
        }))
    }

    /// An image with a model for each `height` frames of `slices`.
    pub(super) fn stack(&mut self, slices: &Image, height: u32, table: &ImageTable) -> Option<Image> {
        let (&stack, span) = table.stack.given()?;
        self.misplaced(&table.normals, "normals", "flat art: a model is lit by the sides of its cubes");
        let image = models::stack(slices, height, stack == Stack::TopFirst, &mut self.files.budget);
        image.map_err(|cause| self.report.error(span, || format!("cannot stack it: {cause}"))).ok()
    }

    fn layers_of(&mut self, file: &Key<String>) -> Option<Image> {
        let (written, span) = file.given()?;
        let layers = load::layers(self.files, &self.files.locate(self.report.file, written));
        layers.map_err(|fault| self.report.error(span, || Message::of_fault(&fault))).ok()?
    }
}
