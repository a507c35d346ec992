//! `[shader.NAME]`, `[[effect]]`, and the `shader` and `params` keys of items.
#![allow(dead_code)]

use super::Builder;
use crate::format::key::Key;
use crate::format::tables::SceneFile;
use crate::format::tables::shader::ParamsTable;
use crate::scene::Id;
use crate::shader::{Params, Shader};

impl<'a> Builder<'a, '_> {
    pub(super) fn add_shaders(&mut self, _tables: &'a SceneFile) {}

    pub(super) fn add_effects(&mut self, _tables: &'a SceneFile) {}

    pub(super) fn material(
        &self,
        _shader: &Key<String>,
        _params: &Key<ParamsTable>,
        _layer: Option<(Id<Shader>, &Params)>,
    ) -> Option<(Id<Shader>, Params)> {
        None
    }
}
