//! `[[light]]`.

use super::builder::Builder;
use crate::format::source::Span;
use crate::format::tables::LightTable;
use crate::format::value::Table;
use crate::scene::Light;

impl Builder<'_, '_> {
    pub(super) fn light(&mut self, table: &LightTable, _: Span) -> Option<Light> {
        let mut light = table.over(Light { parent: self.find_parent(&table.parent), ..Light::default() });
        light.path = self.path(&table.path, &mut light.position);
        Some(light)
    }
}
