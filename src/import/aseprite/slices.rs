//! The pivots and nine-slice edges that Aseprite's slices give to frames.

use glam::{I64Vec2, IVec2, UVec2};

use crate::import::fault::Warnings;
use crate::scene::{Guides, Pivot};

pub(in crate::import) struct Slice {
    pub(in crate::import) name: String,
    /// One for each frame at which it changes.
    pub(in crate::import) keys: Vec<SliceKey>,
}

/// The centre and the pivot count from the origin of the bounds.
pub(in crate::import) struct SliceKey {
    /// The first frame to which it applies.
    pub(in crate::import) frame: u32,
    pub(in crate::import) bounds: Bounds,
    pub(in crate::import) center: Option<Bounds>,
    pub(in crate::import) pivot: Option<IVec2>,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::import) struct Bounds {
    pub(in crate::import) origin: IVec2,
    pub(in crate::import) size: UVec2,
}

/// The guides of each of `frames`, which are numbered as in the source file and have this `size`.
pub(in crate::import) fn guides(
    mut slices: Vec<Slice>,
    frames: impl Iterator<Item = u32>,
    size: UVec2,
    warnings: &mut Warnings,
) -> Vec<Guides> {
    for slice in &mut slices {
        // An empty key hides the slice, and the art must not jump there.
        slice.keys.retain(|key| key.bounds.size.min_element() > 0);
        slice.keys.sort_by_key(|key| key.frame);
    }
    let (pivot, patch) = (pivot_slice(&slices, size, warnings), nine_patch_slice(&slices, size, warnings));
    let of_frame = |frame| Guides {
        pivot: pivot.and_then(|slice| slice.key_at(frame)?.pivot()).map(Pivot::Pixels),
        slices: patch.and_then(|slice| slice.key_at(frame)?.edges(size)),
    };
    frames.map(of_frame).collect()
}

impl Slice {
    /// The first key also holds for the frames before it.
    fn key_at(&self, frame: u32) -> Option<&SliceKey> {
        self.keys.get(self.keys.partition_point(|key| key.frame <= frame).saturating_sub(1))
    }

    fn covers(&self, frame: UVec2) -> bool {
        self.keys.first().is_some_and(|key| key.bounds == Bounds { origin: IVec2::ZERO, size: frame })
    }
}

impl SliceKey {
    /// Its pivot, from the frame's corner.
    fn pivot(&self) -> Option<IVec2> {
        Some(self.bounds.origin.saturating_add(self.pivot?))
    }

    /// The edges around its nine-patch centre, out to those of the frame. `None` if the centre leaves the frame.
    fn edges(&self, frame: UVec2) -> Option<[u32; 4]> {
        let center = self.center?;
        Bounds { origin: self.bounds.origin.saturating_add(center.origin), ..center }.edges(frame)
    }
}

impl Bounds {
    /// The left, top, right and bottom margins around it in a frame, unless it leaves the frame.
    pub(in crate::import) fn edges(self, frame: UVec2) -> Option<[u32; 4]> {
        let end = I64Vec2::from(self.origin) + I64Vec2::from(self.size);
        let (before, after) = (UVec2::try_from(self.origin).ok()?, UVec2::try_from(frame.as_i64vec2() - end).ok()?);
        Some([before.x, before.y, after.x, after.y])
    }
}

/// Several slices usually mark parts, such as hands and hit boxes, whose pivots are not the image's.
fn pivot_slice<'a>(slices: &'a [Slice], frame: UVec2, warnings: &mut Warnings) -> Option<&'a Slice> {
    let candidates = || slices.iter().filter(|slice| slice.keys.iter().any(|key| key.pivot.is_some()));
    let first = candidates().next()?;
    let named = candidates().find(|slice| slice.name.eq_ignore_ascii_case("pivot"));
    let slice = named.or(candidates().find(|slice| slice.covers(frame))).or((slices.len() == 1).then_some(first));
    if slice.is_none() {
        warnings.insert(format!(
            "the pivot of slice `{}` is not the image's, because there are several slices; call one `pivot` to use it",
            first.name
        ));
    }
    slice
}

fn nine_patch_slice<'a>(slices: &'a [Slice], frame: UVec2, warnings: &mut Warnings) -> Option<&'a Slice> {
    let candidates: Vec<_> = slices.iter().filter(|slice| slice.keys.iter().any(|key| key.center.is_some())).collect();
    let slice = match candidates.iter().find(|slice| slice.covers(frame)) {
        Some(slice) => slice,
        None if candidates.len() > 1 => {
            warnings.insert("several slices are nine-patches and none covers the frame, so none is used".into());
            return None;
        }
        None => candidates.first()?,
    };
    if slice.keys.iter().any(|key| key.center.is_some() && key.edges(frame).is_none()) {
        warnings.insert(format!("the nine-patch of slice `{}` is not used: its centre leaves the frame", slice.name));
    }
    Some(slice)
}
