//! Matches Aseprite's tags to the frames of a sheet.
//!
//! A tag keeps its frame numbers from the source file, even where the export repeats, reorders or leaves out frames.
//! The frames' names then tell which belong to it.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::description::Region;
use super::names::{numbered, stem};
use crate::import::aseprite::Tag;
use crate::import::fault::{Warnings, excerpt};

/// The sheet's frames for each tag. A tag that was not exported has none.
type Ranges = Vec<Range<usize>>;

/// The tags with the sheet's own frame numbers, and the source file's number for each of the sheet's frames. `title` is
/// the sheet's file name without its ending.
pub(super) fn renumber(
    tags: Vec<Tag>,
    regions: &[Region],
    title: &str,
    warnings: &mut Warnings,
) -> (Vec<Tag>, Vec<u32>) {
    let mut sources: Vec<u32> = (0..regions.len() as u32).collect();
    let split = by_marks(&tags, regions).or_else(|| one_after_another(&tags, regions));
    let numbers = source_numbers(&tags, regions).filter(|_| split.is_none());
    let ranges = split.or_else(|| by_source_numbers(&tags, numbers.as_ref()?));
    let ranges = ranges.or_else(|| only_one_exported(&tags, regions, title));
    let mut end = 0;
    for (tag, range) in tags.iter().zip(ranges.iter().flatten()) {
        (range.start.max(end)..range.end)
            .for_each(|at| sources[at] = tag.from.saturating_add((at - range.start) as u32));
        end = end.max(range.end);
    }
    let sources = numbers.unwrap_or(sources);

    let Some(ranges) = ranges else { return (tags, sources) };
    let renumbered = tags.into_iter().zip(ranges).filter_map(|(tag, range)| {
        if range.is_empty() {
            warnings.insert(format!("tag `{}` is no clip: none of its frames was exported", excerpt(&tag.name)));
            return None;
        }
        Some(Tag { from: range.start as u32, to: range.end as u32 - 1, ..tag })
    });
    (renumbered.collect(), sources)
}

fn length(tag: &Tag) -> usize {
    (tag.to as usize).saturating_add(1).saturating_sub(tag.from as usize)
}

fn passes_the_end(tag: &Tag, regions: &[Region]) -> bool {
    tag.to as usize >= regions.len()
}

/// "Split tags" names a frame `title #tag 3.aseprite`.
fn by_marks(tags: &[Tag], regions: &[Region]) -> Option<Ranges> {
    let mut runs: HashMap<&str, VecDeque<Range<usize>>> =
        tags.iter().map(|tag| (&*tag.name, VecDeque::new())).collect();
    let mut latest = None;
    for (frame, region) in regions.iter().enumerate() {
        // A sprite of one frame has no number, and a tag's own name may end in one.
        let forms = [numbered(&region.name).and_then(|(prefix, _)| prefix.strip_suffix(' ')), Some(stem(&region.name))];
        let is_marked = |form: &&str| form.split_once('#').is_some_and(|(_, tag)| runs.contains_key(tag));
        let form = forms.into_iter().flatten().find(is_marked)?;
        let runs = runs.get_mut(form.split_once('#')?.1)?;
        match runs.back_mut().filter(|_| latest == Some(form)) {
            Some(run) => run.end += 1,
            None => runs.push_back(frame..frame + 1),
        }
        latest = Some(form);
    }
    // Tags of the same name take their frames in turn.
    let take = |tag: &Tag| {
        let runs = runs.get_mut(&*tag.name)?;
        let run = runs.pop_front()?;
        let end = run.end.min(run.start.saturating_add(length(tag)));
        if end < run.end {
            runs.push_front(end..run.end);
        }
        Some(run.start..end)
    };
    Some(tags.iter().map(take).map(Option::unwrap_or_default).collect())
}

/// "Split tags" with other frame names: each tag's frames follow the last tag's.
fn one_after_another(tags: &[Tag], regions: &[Region]) -> Option<Ranges> {
    let mut end = 0_usize;
    let next = |tag| {
        let start = end;
        end = end.saturating_add(length(tag));
        start..end
    };
    let ranges: Ranges = tags.iter().map(next).collect();
    let is_named =
        |(tag, range): (&Tag, &Range<usize>)| regions[range.clone()].iter().all(|it| it.name.contains(&tag.name));
    let is_plain = tags.iter().all(|tag| !passes_the_end(tag, regions));
    let fits = end == regions.len() && (tags.iter().zip(&ranges).all(is_named) || !is_plain && tags.len() > 1);
    fits.then_some(ranges)
}

/// The source's frame numbers, with which the names end in an export of a range of frames or with "ignore empty".
fn source_numbers(tags: &[Tag], regions: &[Region]) -> Option<Vec<u32>> {
    let names: Vec<_> = regions.iter().map(|region| numbered(&region.name)).collect::<Option<_>>()?;
    let is_series = names.array_windows().all(|[(prefix, number), (same, next)]| prefix == same && number < next);
    let (first, last) = (names.first()?.1, names.last()?.1);
    let has_gaps = is_series && last - first >= names.len() as u64;
    // Names may also count from 1, or from a number of the user's, which changes nothing while the tags fit.
    let is_part = tags.iter().any(|tag| passes_the_end(tag, regions))
        && (first > 1 || first == 1 && tags.iter().any(|tag| (tag.from.into(), tag.to.into()) == (first, last)));
    names.iter().map(|(_, number)| u32::try_from(*number).ok().filter(|_| is_series && (has_gaps || is_part))).collect()
}

fn by_source_numbers(tags: &[Tag], numbers: &[u32]) -> Option<Ranges> {
    let range = |tag: &Tag| numbers.partition_point(|it| *it < tag.from)..numbers.partition_point(|it| *it <= tag.to);
    let ranges: Ranges = tags.iter().map(range).collect();
    ranges.iter().any(|range| !range.is_empty()).then_some(ranges)
}

/// An export of one tag whose frames are numbered anew: the tag is the one of that length, or of the file's name.
fn only_one_exported(tags: &[Tag], regions: &[Region], title: &str) -> Option<Ranges> {
    tags.iter().find(|tag| passes_the_end(tag, regions))?;
    let mut candidates: Vec<_> = (0..tags.len()).filter(|&tag| length(&tags[tag]) == regions.len()).collect();
    if candidates.len() > 1 {
        candidates.retain(|&tag| title.to_lowercase().ends_with(&tags[tag].name.to_lowercase()));
    }
    let [exported] = candidates[..] else { return None };
    // Tags inside the exported one move with it.
    let Tag { from: first, to: last, .. } = tags[exported];
    let range = |tag: &Tag| match first <= tag.from && tag.from <= tag.to && tag.to <= last {
        true => (tag.from - first) as usize..(tag.to - first) as usize + 1,
        false => 0..0,
    };
    Some(tags.iter().map(range).collect())
}
