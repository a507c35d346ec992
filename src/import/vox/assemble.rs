//! Merges the parts that a frame shows into one model.

use glam::{I64Vec3, U8Vec3, UVec3};
use rustc_hash::FxHashMap;

use super::document::Document;
use super::graph::{self, Instance};
use super::parse;
use crate::import::budget::Budget;
use crate::import::fault::Warnings;
use crate::import::models;
use crate::scene::{Clip, Image, Model, Repeat};

const FPS: f64 = 10.0;
/// The work of placing a voxel, in the budget's steps.
const STEPS_PER_VOXEL: u64 = 4;

pub(in crate::import) fn decode(bytes: &[u8], budget: &mut Budget, warnings: &mut Warnings) -> Result<Image, String> {
    let document = parse::document(bytes, budget)?;
    let frames = graph::frames(&document, budget, warnings)?;
    let (low, high) = bounds(&document, frames.iter().flatten()).ok_or("it has no visible model")?;
    let size = (high - low).min(I64Vec3::splat(u32::MAX.into())).as_uvec3();

    // Frames that show the same share one model, and all are charged before any is made.
    let mut distinct: FxHashMap<&[Instance], Option<Model>> = frames.iter().map(|frame| (&frame[..], None)).collect();
    let shines = document.palette.iter().any(|cube| cube.emission.a > 0);
    models::charge_cells(size, distinct.len() as u64, shines, budget)?;
    let voxels = distinct.keys().copied().flatten().map(|instance| document.parts[instance.part].voxels.len() as u64);
    budget.work(STEPS_PER_VOXEL * voxels.sum::<u64>())?;
    for (instances, slot) in &mut distinct {
        let mut model = Model::new(size).map_err(|error| error.to_string())?;
        instances.iter().for_each(|instance| add(&mut model, &document, instance, low, warnings));
        models::charge_mesh(&model, budget)?;
        *slot = Some(model);
    }

    let models = frames.iter().filter_map(|frame| distinct[&frame[..]].clone());
    let mut image = Image::from_models(models).map_err(|error| error.to_string())?;
    let clip = Clip::new(0..image.frame_count(), FPS, Repeat::Loop);
    image.timeline = (frames.len() > 1).then(|| clip.clone());
    image.clips.insert(Image::DEFAULT_CLIP.into(), clip);
    Ok(image)
}

/// The lowest and highest corners of the box around the instances' grids, which may be larger than their cubes.
fn bounds<'a>(document: &Document, instances: impl Iterator<Item = &'a Instance>) -> Option<(I64Vec3, I64Vec3)> {
    let corners = instances.flat_map(|Instance { part, transform }| {
        [transform.translation, transform.apply(document.parts[*part].size.as_i64vec3())]
    });
    corners.map(|corner| (corner, corner)).reduce(|(low, high), (corner, _)| (low.min(corner), high.max(corner)))
}

/// `low` is the model's lowest corner in the file's world.
fn add(model: &mut Model, document: &Document, instance: &Instance, low: I64Vec3, warnings: &mut Warnings) {
    let (part, transform, depth) = (&document.parts[instance.part], &instance.transform, model.size().y);
    // Along an axis that is reversed, a cube's lowest corner becomes its highest.
    let shift = transform.translation + transform.rotate(I64Vec3::ONE).min(I64Vec3::ZERO) - low;
    let mut has_strays = false;
    model.fill(part.voxels.iter().filter(|voxel| voxel[3] > 0).filter_map(|&[x, y, z, index]| {
        let at = UVec3::from(U8Vec3::new(x, y, z));
        let is_inside = at.cmplt(part.size).all();
        has_strays |= !is_inside;
        let at = (transform.rotate(at.as_i64vec3()) + shift).as_uvec3();
        // The file's y points north, and the model's south.
        is_inside.then(|| (at.with_y(depth - 1 - at.y), document.palette[usize::from(index)]))
    }));
    if has_strays {
        warnings.insert(format!("model {} has voxels outside its size, which are left out", instance.part));
    }
}
