//! The art of a face, and the footprint of drawn art.

use glam::DVec2;
use serde_json::{Value as Json, json};

use super::either::Frame;
use super::node::{Mixer, Node, Value};
use super::rule::Rule;
use super::table::*;
use crate::format::key::Key;
use crate::scene::{Mix, mix_lists};
use crate::solid::Footprint;

tables! {
    ArtTable {
        /// The name of an [image] table, or a file's path.
        image: String [required()],
        /// A frame's number, or the name of an atlas's region. Default: 0.
        frame: Frame,
        /// A clip of the image, in place of `frame`.
        clip: String,
    }
}

/// What repeats over a face.
pub(in crate::format) enum Art {
    /// A colour if it starts with `#`, and otherwise an image's name or path.
    Text(Key<String>),
    Table(ArtTable),
}

impl Value for Art {
    fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
        match node.value.get_ref() {
            value if value.is_str() => Some(Self::Text(node.read(rule))),
            value if value.is_table() => ArtTable::read(node, rule).map(Self::Table),
            _ => node.expected("a colour, an image's name or path, or a table such as { image = \"wall\", frame = 2 }"),
        }
    }

    fn schema(rule: &Rule) -> Json {
        json!({ "anyOf": [String::schema(rule), ArtTable::schema(rule)] })
    }
}

impl Value for Footprint {
    // Between two convex outlines there may be one that is not, and the earlier then holds.
    const MIX: Option<Mixer<Self>> = Some(|from, to, share| {
        Self::new(mix_lists(from.points(), to.points(), share, Mix::mix)).unwrap_or_else(|_| from.clone())
    });

    fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
        let is_polygon =
            node.value.get_ref().as_array().and_then(|items| items.first()).is_some_and(|it| it.get_ref().is_array());
        let footprint = match is_polygon {
            true => Self::new(Vec::<DVec2>::read(node, rule)?),
            false => Self::rectangle(DVec2::read(node, &rule.size())?),
        };
        footprint.inspect_err(|error| node.report.error(node.span(), || error.to_string())).ok()
    }

    fn schema(rule: &Rule) -> Json {
        json!({ "anyOf": [DVec2::schema(&rule.positive().size()), Vec::<DVec2>::schema(&rule.items(3, Self::MOST_POINTS))] })
    }
}
