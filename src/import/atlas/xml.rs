//! `<TextureAtlas>` files: Starling's and Sparrow's with `SubTexture`s, and TexturePacker's generic ones with `sprite`s.

use glam::{DVec2, I64Vec2, Vec2Swizzles};
use roxmltree::Node;

use super::description::{Description, PageEntry, Region, RegionPivot, triangles};
use super::names::numbered;
use crate::import::fault::excerpt;

/// A mistake, and the element that has it.
pub(super) type Mistake<'a> = (Node<'a, 'a>, String);

pub(super) fn read<'a>(root: Node<'a, 'a>) -> Result<Description, Mistake<'a>> {
    let image = root.attribute("imagePath").unwrap_or_default().to_owned();
    let size = pair(root, ["width", "height"]).ok().flatten().map(|size| size.as_uvec2());
    let pages = vec![PageEntry { image, size, is_premultiplied: false }];
    let mut regions = Vec::<Region>::new();
    for node in root.children().filter(|node| matches!(node.tag_name().name(), "SubTexture" | "sprite")) {
        let mut region = region(node)?;
        // Adobe Animate gives a pivot to the first frame of each animation alone.
        let series = |region: &Region| numbered(&region.name).map(|(prefix, _)| prefix.to_owned());
        let previous = regions.last().filter(|last| series(last).is_some() && series(last) == series(&region));
        region.pivot = region.pivot.or(previous.and_then(|previous| previous.pivot));
        regions.push(region);
    }
    Ok(Description { pages, regions, ..Description::default() })
}

fn region<'a>(node: Node<'a, 'a>) -> Result<Region, Mistake<'a>> {
    let text = |names: [&str; 2]| names.iter().find_map(|name| node.attribute(*name)).unwrap_or_default();
    let either = |starling, generic| Ok::<_, Mistake>(pair(node, starling)?.or(pair(node, generic)?));
    let name = text(["name", "n"]);
    let (Some(origin), Some(stored)) = (pair(node, ["x", "y"])?, either(["width", "height"], ["w", "h"])?) else {
        return Err((node, format!("region `{}` has no place or no size", excerpt(name))));
    };
    // The size is the one on the page, where a rotated region lies turned clockwise.
    let is_rotated = matches!(text(["rotated", "r"]), "true" | "True" | "TRUE" | "1" | "y");
    let size = if is_rotated { stored.yx() } else { stored }.as_uvec2();
    let full_size = either(["frameWidth", "frameHeight"], ["oW", "oH"])?.filter(|size| size.min_element() > 0.0);
    let offset = pair(node, ["frameX", "frameY"])?.map(|frame| -frame).or(pair(node, ["oX", "oY"])?);
    let list = |tag| node.children().find(|child| child.has_tag_name(tag)).map_or_else(Vec::new, numbers);
    Ok(Region {
        name: name.to_owned(),
        origin: origin.as_ivec2().into(),
        size,
        turns: is_rotated.into(),
        offset: full_size.and(offset).map_or(I64Vec2::ZERO, |offset| offset.round().as_ivec2().into()),
        full_size: full_size.map_or(size, |size| size.as_uvec2()),
        pivot: (pair(node, ["pivotX", "pivotY"])?.map(RegionPivot::Pixels))
            .or(pair(node, ["pX", "pY"])?.map(RegionPivot::Fraction)),
        triangles: triangles(&list("verticesUV"), &list("triangles")).map_err(|message| (node, message))?,
        ..Region::default()
    })
}

/// Two attributes that go together. If only one is given, the other is 0.
fn pair<'a>(node: Node<'a, 'a>, names: [&str; 2]) -> Result<Option<DVec2>, Mistake<'a>> {
    let [x, y] = names.map(|name| {
        let wrong = |text| (node, format!("`{name}` is `{}`, and must be a number", excerpt(text)));
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        node.attribute(name).map(|text| number(text).ok_or_else(|| wrong(text))).transpose()
    });
    let (x, y) = (x?, y?);
    Ok(x.or(y).map(|_| DVec2::new(x.unwrap_or_default(), y.unwrap_or_default())))
}

/// The numbers in an element's text, which may be written as `1 2 3 4` or `{{1,2},{3,4}}`.
pub(super) fn numbers(node: Node) -> Vec<f64> {
    let words = node.text().unwrap_or_default().split(|letter: char| letter.is_whitespace() || "{},".contains(letter));
    words.filter_map(|word| word.parse().ok()).collect()
}
