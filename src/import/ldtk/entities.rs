//! Entities as objects, and fields as properties.

use std::path::Path;

use glam::DVec2;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::schema::{Entity, EntityDef, Field, Level, Uid, vector};
use crate::import::fault::{Fault, excerpt};
use crate::import::files::Files;
use crate::scene::{MapObject, Properties, Property, Shape};

pub(super) struct Entities<'a> {
    project: &'a Path,
    defs: FxHashMap<Uid, &'a EntityDef>,
    /// Each entity's number, from 1 through the whole project, by its address.
    ids: FxHashMap<*const Entity, u32>,
    /// The same by its `iid`, as references name it.
    by_iid: FxHashMap<&'a str, u32>,
}

impl<'a> Entities<'a> {
    pub(super) fn new(project: &'a Path, defs: &'a [EntityDef], levels: impl Iterator<Item = &'a Level>) -> Self {
        let layers = levels.flat_map(|level| level.layer_instances.iter().flatten());
        let numbered: Vec<_> = layers.flat_map(|layer| &layer.entity_instances).zip(1..).collect();
        Self {
            project,
            defs: defs.iter().map(|def| (def.uid, def)).collect(),
            ids: numbered.iter().map(|&(entity, id)| (std::ptr::from_ref(entity), id)).collect(),
            by_iid: numbered.iter().map(|&(entity, id)| (entity.iid.as_str(), id)).collect(),
        }
    }

    pub(super) fn read(&self, files: &mut Files, entities: &[Entity]) -> Vec<MapObject> {
        entities.iter().map(|entity| self.object(files, entity)).collect()
    }

    fn object(&self, files: &mut Files, entity: &Entity) -> MapObject {
        let unknown = EntityDef::default();
        let def = self.defs.get(&entity.def_uid).copied().unwrap_or(&unknown);
        let size = vector([entity.width.unwrap_or(def.width), entity.height.unwrap_or(def.height)]);
        let mut properties = self.properties(files, &entity.field_instances);
        if !entity.iid.is_empty() {
            properties.insert("@iid".into(), Property::String(entity.iid.clone()));
        }
        if !entity.tags.is_empty() {
            properties
                .insert("@tags".into(), Property::List(entity.tags.iter().cloned().map(Property::String).collect()));
        }
        MapObject {
            id: self.ids.get(&std::ptr::from_ref(entity)).copied().unwrap_or(0),
            name: entity.identifier.clone(),
            class: entity.identifier.clone(),
            position: vector(entity.px),
            rotation: 0.0,
            shape: Shape::Rectangle(size.max(DVec2::ZERO)),
            visible: true,
            opacity: 1.0,
            properties,
            look: None,
            alignment: vector(entity.pivot.unwrap_or([def.pivot_x, def.pivot_y])),
        }
    }

    /// A field that is null is left out.
    pub(super) fn properties(&self, files: &mut Files, fields: &[Field]) -> Properties {
        let fields = fields.iter().filter(|field| !field.value.is_null());
        fields.map(|field| (field.identifier.clone(), self.property(files, field, &field.value))).collect()
    }

    /// `value` is the field's, or a part of it.
    fn property(&self, files: &mut Files, field: &Field, value: &Value) -> Property {
        let kind = field.kind.trim_start_matches("Array<").trim_end_matches('>');
        match value {
            // It keeps its place in an array.
            Value::Null => Property::Class(Properties::new()),
            Value::Bool(on) => Property::Bool(*on),
            Value::Number(number) => match number.as_i64().filter(|_| kind != "Float") {
                Some(whole) => Property::Int(whole),
                None => Property::Float(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) if kind == "FilePath" => Property::File(Files::resolve(self.project, text)),
            Value::String(text) => text
                .parse()
                .ok()
                .filter(|_| kind == "Color")
                .map_or_else(|| Property::String(text.clone()), Property::Color),
            Value::Array(items) => Property::List(items.iter().map(|item| self.property(files, field, item)).collect()),
            Value::Object(_) if kind == "EntityRef" => {
                let id = value["entityIid"].as_str().and_then(|iid| self.by_iid.get(iid).copied());
                if id.is_none() {
                    let message = format!("a field `{}` refers to an entity that is gone", excerpt(&field.identifier));
                    files.warn(Fault::new(self.project, message));
                }
                Property::Object(id.unwrap_or(0))
            }
            Value::Object(members) => Property::Class(
                members.iter().map(|(key, it)| (key.clone(), self.property(files, field, it))).collect(),
            ),
        }
    }
}
