//! Cocos2d's XML property lists, in formats 0 to 3. Their y axis points up, except on the page.

use glam::{DVec2, dvec2};
use roxmltree::Node;

use super::description::{Description, PageEntry, Region, RegionPivot, triangles};
use super::xml::{Mistake, numbers};
use crate::import::fault::excerpt;

pub(super) fn read<'a>(root: Node<'a, 'a>) -> Result<Description, Mistake<'a>> {
    let top = root.first_element_child().unwrap_or(root);
    let frames = value(top, &["frames"]).ok_or((root, "it is not a Cocos2d atlas: it has no `frames`".into()))?;
    let metadata = value(top, &["metadata"]).unwrap_or(top);
    let page = PageEntry {
        image: value(metadata, &["textureFileName"]).and_then(|name| name.text()).unwrap_or_default().to_owned(),
        size: point(metadata, &["size"]).map(|size| size.as_uvec2()),
        is_premultiplied: is_true(metadata, &["premultiplyAlpha"]),
    };
    let mut regions = Vec::new();
    for (name, frame) in entries(frames) {
        let region = region(name, frame).map_err(|message| (frame, message))?;
        let aliases = value(frame, &["aliases"]).into_iter().flat_map(|aliases| aliases.children());
        let aliases = aliases.filter(Node::is_element).filter_map(|alias| alias.text());
        regions.extend([name].into_iter().chain(aliases).map(|name| Region { name: name.into(), ..region.clone() }));
    }
    Ok(Description { pages: vec![page], regions, ..Description::default() })
}

fn region(name: &str, frame: Node) -> Result<Region, String> {
    let list =
        |keys: &[&str]| -> Vec<_> { keys.iter().filter_map(|key| value(frame, &[key])).flat_map(numbers).collect() };
    // Only one format's keys are present. Format 0 has a key for each number.
    let [x, y, width, height] = list(&["textureRect", "frame", "x", "y", "width", "height"])[..] else {
        return Err(format!("region `{}` has no place or no size", excerpt(name)));
    };
    let pair = |keys| list(keys).first_chunk().copied().map(DVec2::from);
    let size = dvec2(width, height);
    let full_size = pair(&["spriteSourceSize", "sourceSize", "originalWidth", "originalHeight"]);
    let full_size = full_size.map(DVec2::abs).filter(|size| size.min_element() > 0.0).unwrap_or(size);
    // The offset is from the centre of the frame to the centre of what is stored.
    let offset = pair(&["spriteOffset", "offset", "offsetX", "offsetY"]).unwrap_or_default() * dvec2(1.0, -1.0);
    Ok(Region {
        origin: dvec2(x, y).as_ivec2().into(),
        size: size.as_uvec2(),
        turns: is_true(frame, &["textureRotated", "rotated"]).into(),
        offset: ((full_size - size) / 2.0 + offset).floor().as_ivec2().into(),
        full_size: full_size.as_uvec2(),
        pivot: point(frame, &["anchor"]).map(|anchor| RegionPivot::Fraction(dvec2(anchor.x, 1.0 - anchor.y))),
        triangles: triangles(&list(&["verticesUV"]), &list(&["triangles"]))?,
        ..Region::default()
    })
}

/// The keys and values of a `<dict>`.
fn entries<'a>(dict: Node<'a, 'a>) -> impl Iterator<Item = (&'a str, Node<'a, 'a>)> {
    let keys = dict.children().filter(|child| child.has_tag_name("key"));
    keys.filter_map(|key| Some((key.text()?, key.next_sibling_element()?)))
}

fn value<'a>(dict: Node<'a, 'a>, keys: &[&str]) -> Option<Node<'a, 'a>> {
    entries(dict).find(|(key, _)| keys.contains(key)).map(|(_, value)| value)
}

fn point(dict: Node, keys: &[&str]) -> Option<DVec2> {
    numbers(value(dict, keys)?).first_chunk().copied().map(DVec2::from)
}

fn is_true(dict: Node, keys: &[&str]) -> bool {
    value(dict, keys).is_some_and(|value| value.has_tag_name("true"))
}
