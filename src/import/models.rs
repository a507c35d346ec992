//! Makes models within the budget.

use glam::UVec3;

use super::budget::Budget;
use crate::limits::MODEL_SURFACE;
use crate::scene::{Image, Model};

/// The work of filling a cell and of finding its neighbours, in the budget's steps.
const STEPS_PER_CELL: u64 = 4;
/// The most that a side of a cube takes in a mesh: a rectangle of its own, and its texels.
const BYTES_PER_SIDE: u64 = 32;

/// Charges for the grids of `count` models that are about to be made.
pub(super) fn charge_cells(size: UVec3, count: u64, shines: bool, budget: &mut Budget) -> Result<(), String> {
    let cells = count * Model::cell_count(size).map_err(|error| error.to_string())? as u64;
    budget.keep(cells * if shines { 8 } else { 4 })?;
    budget.work(cells * STEPS_PER_CELL)
}

/// Charges for the mesh that is built when the model is first shown.
pub(super) fn charge_mesh(model: &Model, budget: &mut Budget) -> Result<(), String> {
    let sides = model.surface();
    if sides > MODEL_SURFACE {
        return Err(format!("its cubes have {sides} uncovered sides, and the limit is {MODEL_SURFACE}"));
    }
    budget.keep(sides * BYTES_PER_SIDE)
}

/// An image of models, from one whose frames are their slices: `height` for each model, from the bottom up or, if
/// `is_top_first`, from the top down.
pub(crate) fn stack(slices: &Image, height: u32, is_top_first: bool, budget: &mut Budget) -> Result<Image, String> {
    let shines = slices.cels().iter().any(|slice| slice.bitmap.emission().is_some());
    charge_cells(slices.cels()[0].size.extend(height), (slices.frame_count() / height).into(), shines, budget)?;
    let mut models = Vec::new();
    for slices in slices.cels().chunks(height as usize) {
        let mut slices = slices.to_vec();
        if is_top_first {
            slices.reverse();
        }
        models.push(Model::from_cels(&slices).map_err(|error| error.to_string())?);
        charge_mesh(&models[models.len() - 1], budget)?;
    }
    let mut image = Image::from_models(models).map_err(|error| error.to_string())?;
    image.pivot = slices.frame_pivot(0);
    Ok(image)
}
