//! `[lighting]`, `[[light]]`, `[[wall]]` and `[fog]`.

use super::builder::Builder;
use super::names::Declared;
use crate::format::source::Span;
use crate::format::tables::{FogTable, LightTable, LightingTable, SceneFile};
use crate::scene::{Fog, Light, Lighting, Wall};

impl<'a> Builder<'a, '_> {
    pub(super) fn add_lights(&mut self, tables: &'a SceneFile) {
        self.scene.lighting = tables.lighting.value().map(|table| self.lighting(table));
        self.scene.fog = tables.fog.given().map(|(table, span)| self.fog(table, span));
        let mut names = Declared::new("light", false, self.report);
        for (table, _) in tables.light.items() {
            names.declare(&table.name, ());
            self.add(&table.name, self.light(table));
        }
        let mut names = Declared::new("wall", false, self.report);
        for (table, span) in tables.wall.items() {
            names.declare(&table.name, ());
            let default = Wall::new(self.required_list(&table.points, "points", 2, span));
            let wall = Wall { closed: table.closed.or(false), height: table.height.or(default.height), ..default };
            self.add(&table.name, wall);
        }
    }

    fn lighting(&self, table: &LightingTable) -> Lighting {
        let default = Lighting::default();
        Lighting {
            ambient: table.ambient.or(default.ambient),
            steps: table.steps.or(default.steps),
            behind: self.fraction(&table.behind, "behind").unwrap_or(default.behind),
        }
    }

    fn light(&self, table: &LightTable) -> Light {
        let default = Light::default();
        let path = self.path(&table.path);
        Light {
            position: path.as_ref().map_or(table.position.or(default.position), |path| path.position_at(0.0)),
            path,
            parent: self.find_parent(&table.parent),
            color: table.color.or(default.color),
            intensity: table.intensity.or(default.intensity),
            radius: table.radius.or(default.radius),
            direction: (table.direction.or(0.0_f64) % 360.0) as f32,
            angle: table.angle.or(default.angle),
            softness: table.softness.or(default.softness),
            flicker: self.fraction(&table.flicker, "flicker").unwrap_or(default.flicker),
            shadows: table.shadows.or(default.shadows),
            visible: table.visible.or(default.visible),
        }
    }

    fn fog(&self, table: &FogTable, span: Span) -> Fog {
        let default = Fog::default();
        let fog = Fog::new(table.color.or(default.color), table.start.or(default.start), table.end.or(default.end));
        if fog.end < fog.start && !table.start.is_mistaken() && !table.end.is_mistaken() {
            self.report.error(table.end.span().or(table.start.span()).unwrap_or(span), || {
                format!("the fog's `end`, {}, is nearer than its `start`, {}", fog.end, fog.start)
            });
        }
        fog
    }
}
