//! The list of every kind of item.

use super::kind::Kind;
use super::slots::Store;

/// What a [`Scene`](crate::Scene) holds behind handles. It cannot be implemented outside this crate.
pub trait Item: Stored {}

/// Seals [`Item`], and finds a kind's store.
pub trait Stored: Kind {
    fn store(items: &Items) -> &Store<Self>;
    fn store_mut(items: &mut Items) -> &mut Store<Self>;
}

macro_rules! kinds {
    ($($store:ident: $kind:ty,)*) => {
        /// One store for each kind of item.
        #[derive(Clone, Debug, Default)]
        pub struct Items {
            $($store: Store<$kind>,)*
        }

        $(
            impl Item for $kind {}

            impl Stored for $kind {
                #[inline]
                fn store(items: &Items) -> &Store<Self> {
                    &items.$store
                }

                #[inline]
                fn store_mut(items: &mut Items) -> &mut Store<Self> {
                    &mut items.$store
                }
            }
        )*

        /// `for_each_kind!(T => code)` runs the code once for each kind, with `T` naming that kind.
        macro_rules! for_each_kind {
            ($alias:ident => $code:expr) => {
                $({
                    type $alias = $kind;
                    $code;
                })*
            };
        }
    };
}

// Sprites come before the kinds that can be their children, so that a family goes to sleep in one sweep.
kinds! {
    images: crate::scene::Image,
    fonts: crate::scene::Font,
    maps: crate::scene::Map,
    recolors: crate::scene::Recolor,
    layers: crate::scene::Layer,
    sprites: crate::scene::Sprite,
    blocks: crate::scene::Block,
    tilemaps: crate::scene::Tilemap,
    texts: crate::scene::Text,
    primitives: crate::scene::Primitive,
    emitters: crate::scene::Emitter,
    lights: crate::scene::Light,
    walls: crate::scene::Wall,
    shaders: crate::shader::Shader,
    effects: crate::scene::Effect,
    tracks: crate::scene::Track,
}

#[expect(clippy::single_component_path_imports, reason = "this is how a macro gets a path")]
pub(in crate::scene) use for_each_kind;
