//! Shaders, their values, and effects.

use std::collections::BTreeMap;
use std::fmt;

use glam::{DVec2, DVec3, DVec4};
use schemars::JsonSchema;
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use super::declare::tables;
use crate::format::key::Key;
use crate::format::numbers::{Number, Pixels};
use crate::format::values::Color;
use crate::shader::Param;

tables! {
    #[schemars(extend("required" = ["file"]))]
    ShaderTable {
        /// A WGSL file that defines `fn shade(pixel: Pixel) -> vec4f`.
        file: String,
        /// Default values for the members of its `Params`. One not given is 0.
        params: ParamsTable,
        /// Pixels added around each frame, for outlines and glows. For a world effect, how far it may
        /// read across a divider. Default: 0.
        margin: Pixels,
        /// Up to four images by name. `{ noise = "noise.png" }` supplies `noise(at) -> vec4f`, which repeats.
        #[schemars(extend("maxProperties" = 4))]
        textures: BTreeMap<String, Key<String>>,
    }

    #[schemars(extend("required" = ["shader"]))]
    EffectTable {
        /// A name by which a game or a setting finds it.
        name: String,
        /// The name of a [shader.NAME] table.
        shader: String,
        /// Values that override the shader's own, one by one.
        params: ParamsTable,
        /// What it reads and replaces. Default: "world".
        on: EffectSource,
        /// Whether it runs. Default: true.
        visible: bool,
    }
}

/// The type of every `params` key.
pub(in crate::format) type ParamsTable = BTreeMap<String, Key<ParamValue>>;

#[derive(Clone, Copy, Debug, serde::Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(in crate::format) enum EffectSource {
    /// A view's finished world, in design pixels, under the screen layers.
    World,
    /// The whole viewport, in output pixels.
    Output,
}

impl From<EffectSource> for crate::scene::EffectSource {
    fn from(source: EffectSource) -> Self {
        match source {
            EffectSource::World => Self::World,
            EffectSource::Output => Self::Output,
        }
    }
}

/// A number, a list of 2 to 4 numbers, or a colour.
#[derive(Clone, Copy, Debug, JsonSchema)]
pub(in crate::format) struct ParamValue(#[schemars(schema_with = "param_schema")] pub(in crate::format) Param);

fn param_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "anyOf": [
        { "type": "number" },
        { "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 4 },
        generator.subschema_for::<Color>(),
    ] })
}

impl<'de> Deserialize<'de> for ParamValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ParamVisitor).map(Self)
    }
}

struct ParamVisitor;

impl<'de> Visitor<'de> for ParamVisitor {
    type Value = Param;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a list of 2 to 4 numbers, or a colour such as \"#ff8800\"")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Param, E> {
        Number::deserialize(number.into_deserializer()).map(|number| Param::Number(number.0))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Param, E> {
        Color::deserialize(text.into_deserializer()).map(|color| Param::Color(color.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Param, A::Error> {
        let mut numbers = Vec::new();
        while let Some(Number(number)) = items.next_element()? {
            numbers.push(number);
        }
        match numbers.len() {
            2 => Ok(DVec2::from_slice(&numbers).into()),
            3 => Ok(DVec3::from_slice(&numbers).into()),
            4 => Ok(DVec4::from_slice(&numbers).into()),
            length => Err(de::Error::invalid_length(length, &self)),
        }
    }
}
