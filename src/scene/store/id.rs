//! Typed handles.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU64;
use std::sync::atomic::{self, AtomicU64};

const SLOT_BITS: u32 = 24;

/// A handle to something in a [`Scene`](crate::Scene).
///
/// A handle is never given out twice, so one whose item was removed, or one from another scene,
/// finds nothing. Handles compare in the order in which their items were added.
pub struct Id<T> {
    // A process-wide serial number, then the slot.
    bits: NonZeroU64,
    item: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    /// One more than the last slot that can hold an item.
    pub(in crate::scene) const SLOTS: usize = (1 << SLOT_BITS) - 1;

    pub(in crate::scene) fn fresh(slot: usize) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(1);
        let serial = SERIAL.fetch_add(1, atomic::Ordering::Relaxed);
        let bits = NonZeroU64::new(serial << SLOT_BITS | slot as u64).unwrap_or(NonZeroU64::MAX);
        Self { bits, item: PhantomData }
    }

    /// The same handle, as one to another kind of item.
    pub(in crate::scene) fn cast<U>(self) -> Id<U> {
        Id { bits: self.bits, item: PhantomData }
    }

    #[inline]
    pub(crate) fn slot(self) -> usize {
        self.bits.get() as usize & Self::SLOTS
    }
}

// By hand, because a derive would require each trait of `T` too.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.bits == other.bits
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.bits.cmp(&other.bits)
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({})", self.bits.get() >> SLOT_BITS)
    }
}
