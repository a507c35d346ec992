//! Glow and masks.

use toml::de::DeValue;

use super::prelude::*;

tables! {
    GlowTable for Glow {
        /// How far it spreads, in art pixels. The blur's sigma is a third of this. Default: 12.
        radius: f32 [within(0.0, Glow::LARGEST_RADIUS as f64)] => radius,
        /// Multiplies the light that is added. Default: 1.
        strength: f32 [not_negative()] => strength,
    }

    MaskTable {
        /// The name of a sprite or a shape, which need not be visible.
        by: String [required()],
        /// Whether the item shows only outside that sprite or shape. Default: false.
        invert: bool,
    }
}

/// A mask's table, or only its name.
pub(in crate::format) struct MaskKey(pub(in crate::format) MaskTable);

impl Value for MaskKey {
    fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
        match node.value.get_ref() {
            DeValue::String(_) => Some(Self(MaskTable { by: Key::read(node, rule)?, invert: Key::default() })),
            DeValue::Table(_) => MaskTable::read(node, rule).map(Self),
            _ => node.expected("a name, or a table such as { by = \"hole\", invert = true }"),
        }
    }

    fn schema(rule: &Rule) -> serde_json::Value {
        serde_json::json!({ "anyOf": [String::schema(rule), MaskTable::schema(rule)] })
    }
}
