//! Methods that several kinds of item have, because they share a field.

/// `builders!(Sprite: at, on)` gives a type the builder methods of those names.
macro_rules! builders {
    (@at) => {
        /// The same item at a ground point, such as `[40.0, 60.0]` or any of glam's 2D vectors.
        #[must_use]
        pub fn at(self, ground: impl Into<glam::DVec2>) -> Self {
            Self { position: ground.into().extend(self.position.z), ..self }
        }

        /// The same item at a height above the ground.
        #[must_use]
        pub fn raised(self, z: impl Into<f64>) -> Self {
            Self { position: self.position.with_z(z.into()), ..self }
        }

        /// Puts it at a ground point, and keeps its height.
        pub fn move_to(&mut self, ground: impl Into<glam::DVec2>) {
            self.position = ground.into().extend(self.position.z);
        }
    };
    (@on) => {
        /// The same item on a layer.
        #[must_use]
        pub fn on(self, layer: $crate::scene::Id<$crate::scene::Layer>) -> Self {
            Self { layer: Some(layer), ..self }
        }
    };
    (@child_of) => {
        /// The same item as a sprite's child.
        #[must_use]
        pub fn child_of(self, parent: $crate::scene::Id<$crate::scene::Sprite>) -> Self {
            Self { parent: Some(parent), ..self }
        }
    };
    (@anchored) => {
        /// The same item, with its position counted from this point of the picture, on a screen layer.
        #[must_use]
        pub fn anchored(self, anchor: $crate::scene::Anchor) -> Self {
            Self { anchor, ..self }
        }
    };
    (@with_pivot) => {
        /// The same item with this point of it at its position.
        #[must_use]
        pub fn with_pivot(self, pivot: impl Into<$crate::scene::Pivot>) -> Self {
            Self { pivot: Some(pivot.into()), ..self }
        }
    };
    (@with_order) => {
        /// The same item with another `order`. Higher is in front.
        #[must_use]
        pub fn with_order(self, order: i32) -> Self {
            Self { order, ..self }
        }
    };
    (@with_opacity) => {
        /// The same item with an opacity from 0 to 1.
        #[must_use]
        pub fn with_opacity(self, opacity: impl Into<f64>) -> Self {
            Self { opacity: opacity.into() as f32, ..self }
        }

        /// Sets `opacity` from any type of number.
        pub fn set_opacity(&mut self, opacity: impl Into<f64>) {
            self.opacity = opacity.into() as f32;
        }
    };
    (@set_scale) => {
        /// Sets `scale` from any types of number.
        pub fn set_scale(&mut self, x: impl Into<f64>, y: impl Into<f64>) {
            self.scale = glam::dvec2(x.into(), y.into()).as_vec2();
        }
    };
    (@unlit) => {
        /// The same item, untouched by light and fog.
        #[must_use]
        pub fn unlit(self) -> Self {
            Self { lit: false, ..self }
        }
    };
    ($item:ty: $($name:ident),*) => {
        impl $item {
            $(builders!(@$name);)*
        }
    };
}

/// `setters!(Light: set_radius => radius)` lets a game write an `f32` field from an `f64`, as its positions and times
/// are, with no cast.
macro_rules! setters {
    ($item:ty: $($setter:ident => $field:ident),*) => {
        impl $item {
            $(
                #[doc = concat!("Sets `", stringify!($field), "` from any type of number.")]
                pub fn $setter(&mut self, $field: impl Into<f64>) {
                    self.$field = $field.into() as f32;
                }
            )*
        }
    };
}

pub(in crate::scene) use {builders, setters};
