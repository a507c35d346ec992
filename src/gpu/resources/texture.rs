use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, Weak};

use glam::UVec2;

/// A texture with its views. Clones are the same texture.
#[derive(Clone, Debug)]
pub(crate) struct Texture(pub(super) Arc<Views>);

#[derive(Debug)]
pub(crate) struct Views {
    pub(crate) view: wgpu::TextureView,
    /// An sRGB view, which reads a render target as linear light. Not every device or format has one.
    pub(crate) linear_view: Option<wgpu::TextureView>,
    pub(crate) size: UVec2,
}

impl Texture {
    pub(crate) fn format(&self) -> wgpu::TextureFormat {
        self.view.texture().format()
    }

    pub(super) fn key(&self) -> WeakKey<Views> {
        WeakKey(Arc::downgrade(&self.0))
    }
}

impl Deref for Texture {
    type Target = Views;

    fn deref(&self) -> &Views {
        &self.0
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Keys a cache by a value's address, without keeping the value alive or letting the address be reused.
#[derive(Debug)]
pub(crate) struct WeakKey<T: ?Sized>(pub(crate) Weak<T>);

impl<T: ?Sized> WeakKey<T> {
    pub(crate) fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl<T: ?Sized> Clone for WeakKey<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized> PartialEq for WeakKey<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl<T: ?Sized> Eq for WeakKey<T> {}

impl<T: ?Sized> Hash for WeakKey<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().addr().hash(state);
    }
}
