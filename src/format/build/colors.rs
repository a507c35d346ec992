//! `[palette]`, `[recolor.NAME]`, and the `recolor` key of items.
#![allow(dead_code)]

use super::Builder;
use crate::format::key::Key;
use crate::format::tables::SceneFile;
use crate::scene::{Id, Recolor};

impl<'a> Builder<'a, '_> {
    pub(super) fn add_colors(&mut self, _tables: &'a SceneFile) {}

    pub(super) fn find_recolor(&self, _key: &Key<String>) -> Option<Id<Recolor>> {
        None
    }
}
