//! Large vectors that one frame's planning leaves for the next. A fresh allocation of that size page-faults.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The most vectors that a pool keeps.
const KEPT: usize = 8;

/// Empty vectors of any element type, kept for their capacity.
#[derive(Debug, Default)]
pub(crate) struct VecPool(Arc<Mutex<Vec<Box<dyn Any + Send>>>>);

impl VecPool {
    /// Another handle to the same pool.
    pub(crate) fn share(&self) -> Self {
        Self(self.0.clone())
    }

    /// An empty vector, with the capacity of one that was given back if there is one.
    pub(crate) fn take<T: Send + 'static>(&self) -> Vec<T> {
        let mut kept = self.lock();
        let found = kept.iter().rposition(|vector| vector.is::<Vec<T>>());
        found.and_then(|index| kept.remove(index).downcast().ok()).map_or_else(Vec::new, |vector| *vector)
    }

    /// Keeps a vector's allocation. A full pool drops its oldest.
    pub(crate) fn give<T: Send + 'static>(&self, mut vector: Vec<T>) {
        vector.clear();
        let mut kept = self.lock();
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push(Box::new(vector));
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Box<dyn Any + Send>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A clone of a scene starts with an empty pool.
impl Clone for VecPool {
    fn clone(&self) -> Self {
        Self::default()
    }
}
