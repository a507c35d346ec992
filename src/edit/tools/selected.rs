//! The commands that act on the selection at once: copy, delete, turn, and a block's form and colour.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;

use super::adding::free_name;
use super::building::{color_key, slope_keys, steps};
use super::change::{Change, Changes, moved};
use super::options::BlockForm;
use crate::edit::draft::{Draft, Live, Refusal};
use crate::edit::text::{Assignment, Entry, Item, Kind, Target};
use crate::edit::view::Stage;
use crate::format::{KeyPath, quoted};
use crate::scene::{Color, LayerKind};
use crate::solid::Compass;

/// The keys with which one item hangs on a sprite.
const LINKS: [&str; 2] = ["parent", "attach"];

fn whole_items(selection: &[Target]) -> BTreeSet<Item> {
    selection.iter().filter(|target| target.point.is_none()).map(|target| target.item).collect()
}

/// The selected points of each item that is not selected as a whole.
fn points(selection: &[Target]) -> BTreeMap<Item, BTreeSet<usize>> {
    let (whole, mut points) = (whole_items(selection), BTreeMap::<_, BTreeSet<_>>::new());
    for target in selection.iter().filter(|target| !whole.contains(&target.item)) {
        points.entry(target.item).or_default().extend(target.point);
    }
    points
}

/// Copies items in place, with names of their own, and puts a new point after each selected one. Gives what is new.
pub(crate) fn copy(draft: &mut Draft, selection: &[Target]) -> Result<Vec<Target>, Refusal> {
    let (items, mut new, mut longer) = (Vec::from_iter(whole_items(selection)), Vec::new(), Changes::default());
    for (item, chosen) in points(selection) {
        let mut points = draft.points(item);
        for (earlier, index) in chosen.into_iter().enumerate() {
            points.insert(index + earlier + 1, points[index + earlier]);
            new.push(Target { item, point: Some(index + earlier + 1) });
        }
        longer.0.push((item, vec![Change::Points(points)]));
    }
    if !new.is_empty() {
        longer.write(draft)?;
    }
    let name = |item: Item| Some((item.kind, draft.entry(item)?.text("name")?.to_owned()));
    let mut taken = BTreeSet::from_iter(draft.outline.iter().filter_map(|(item, _)| name(item)));
    let renamed = BTreeMap::from_iter(items.iter().filter_map(|item| name(*item)).map(|(kind, old)| {
        let free = free_name(&old, |name| taken.contains(&(kind, name.to_owned())));
        taken.insert((kind, free.clone()));
        ((kind, old), free)
    }));
    let mut assignments = Vec::new();
    for of_kind in items.chunk_by(|a, b| a.kind == b.kind) {
        for (index, item) in (draft.outline.next(of_kind[0].kind).index..).zip(of_kind) {
            // A child that is copied with its parent belongs to the parent's copy.
            let names = [("name", item.kind)].into_iter().chain(LINKS.map(|key| (key, Kind::Sprite)));
            let keys = names.filter_map(|(key, kind)| {
                Some(format!("{key} = {}\n", quoted(renamed.get(&(kind, draft.entry(*item)?.text(key)?.to_owned()))?)))
            });
            assignments.push(Assignment::new(Item { index, ..*item }, keys.collect()));
        }
    }
    new.extend(assignments.iter().map(|assignment| Target::from(assignment.item)));
    draft.edit(|document| document.copy(&items).and_then(|()| document.assign(&assignments)))?;
    Ok(new)
}

/// Deletes points and items. An item takes with it all that hangs on it, and the tracks that change any of those.
pub(crate) fn delete(draft: &mut Draft, selection: &[Target]) -> Result<(), Refusal> {
    let (mut items, mut shorter) = (whole_items(selection), Changes::default());
    for (item, chosen) in points(selection) {
        let kept = draft.points(item).into_iter().enumerate().filter(|(index, _)| !chosen.contains(index));
        match Vec::from_iter(kept.map(|(_, point)| point)) {
            kept if kept.len() < 2 && item.kind == Kind::Wall => _ = items.insert(item),
            kept if kept.is_empty() => return Err("A path needs at least one point.".into()),
            kept => shorter.0.push((item, vec![Change::Points(kept)])),
        }
    }
    if !shorter.0.is_empty() {
        shorter.write(draft)?;
    }
    let mut parents = Vec::from_iter(items.iter().copied());
    while !parents.is_empty() {
        let sprites = parents.iter().filter(|item| item.kind == Kind::Sprite);
        let names = BTreeSet::from_iter(sprites.filter_map(|item| draft.entry(*item)?.text("name")));
        let hangs = |entry: &Entry| LINKS.iter().filter_map(|key| entry.text(key)).any(|name| names.contains(name));
        let children = draft.outline.iter().filter(|(item, entry)| hangs(entry) && items.insert(*item));
        parents = children.map(|(item, _)| item).collect();
    }
    let mut renumbered = Vec::new();
    for (track, entry) in draft.outline.of_kind(Kind::Track) {
        match entry.text("key").and_then(|key| Some((key, tracked(draft, key)?))) {
            Some((_, (item, _))) if items.contains(&item) => _ = items.insert(track),
            // A track that names its item by number must go on meaning that item.
            Some((key, (item, Some(number)))) => {
                let index = item.index - items.range(Item { index: 0, ..item }..item).count();
                let key = format!("{}{index}{}", &key[..number.start], &key[number.end..]);
                renumbered.push(Assignment::new(track, format!("key = {}", quoted(&key))));
            }
            _ => {}
        }
    }
    draft.edit(|document| document.assign(&renumbered).and_then(|()| document.remove(&Vec::from_iter(items))))
}

/// The item that a track's key belongs to and, if the key gives it by number, where that number is.
fn tracked(draft: &Draft, key: &str) -> Option<(Item, Option<std::ops::Range<usize>>)> {
    let (KeyPath(parts), _) = KeyPath::parse(key)?;
    let [list, which, ..] = &parts[..] else { return None };
    let kind = Kind::ALL.into_iter().find(|kind| kind.key() == *list.get_ref())?;
    match draft.outline.of_kind(kind).find(|(_, entry)| entry.text("name") == Some(which.get_ref())) {
        Some((item, _)) => Some((item, None)),
        None => Some((Item { kind, index: which.get_ref().parse().ok()? }, Some(which.span()))),
    }
}

/// Turns each block about its middle, each standing sprite and light to face another way, and other art about its pivot.
pub(crate) fn turn(stage: Stage<'_>, selection: &[Target], degrees: f64) -> Changes {
    let (draft, scene) = (stage.draft, &stage.draft.scene);
    let turned = |from: f32| (((f64::from(from) + degrees) * 1e3).round() / 1e3).rem_euclid(360.0);
    let changes = |item: Item| match draft.live(item)? {
        Live::Block(id) => {
            let (block, rotation) = (stage.block(item)?, turned(scene[id].rotation));
            let shift: DVec3 = block.turned_to(rotation).position - block.position;
            let points = draft.points(item).into_iter().map(|point| moved(point, shift));
            Some(vec![Change::Rotation(rotation), Change::Points(points.collect())])
        }
        Live::Sprite(id) if stage.is_on(item, LayerKind::Upright) => {
            Some(vec![Change::Direction(turned(scene[id].direction))])
        }
        Live::Sprite(id) => Some(vec![Change::Rotation(turned(scene[id].rotation))]),
        Live::Text(id) => Some(vec![Change::Rotation(turned(scene[id].rotation))]),
        Live::Light(id) => Some(vec![Change::Direction(turned(scene[id].direction))]),
        _ => None,
    };
    Changes(whole_items(selection).into_iter().filter_map(|item| Some((item, changes(item)?))).collect())
}

/// Gives the selected blocks a form. One that has it already rises towards its next side.
pub(crate) fn reshape(draft: &mut Draft, selection: &[Target], form: BlockForm) -> Result<(), Refusal> {
    let assignment = |item: Item| {
        let Live::Block(id) = draft.live(item)? else { return None };
        let block = &draft.scene[id];
        let has_form = (block.steps > 0) == (form == BlockForm::Stairs);
        let side = block.slope.map_or(Compass::North, |side| Compass::ALL[(side as usize + usize::from(has_form)) % 4]);
        let steps = if has_form { block.steps } else { steps(form, block.size.z) };
        let keys = Vec::from_iter(slope_keys((form != BlockForm::Box).then_some(side), steps)).join("\n");
        let removed: &[&str] = match form {
            BlockForm::Box => &["slope", "steps"],
            BlockForm::Ramp => &["steps"],
            BlockForm::Stairs => &[],
        };
        Some(Assignment { item, keys, removed })
    };
    let assignments = Vec::from_iter(whole_items(selection).into_iter().filter_map(assignment));
    draft.edit(|document| document.assign(&assignments))
}

pub(crate) fn recolor(draft: &mut Draft, selection: &[Target], color: Color) -> Result<(), Refusal> {
    let blocks = whole_items(selection).into_iter().filter(|item| item.kind == Kind::Block);
    let assignments = Vec::from_iter(blocks.map(|item| Assignment::new(item, color_key(color))));
    draft.edit(|document| document.assign(&assignments))
}
