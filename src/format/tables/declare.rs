/// Declares tables. Every field is a [`Key`], so that each can be absent or mistaken by itself.
macro_rules! tables {
    ($($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $value:ty,)* })*) => {$(
        #[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        $(#[$meta])*
        pub(in crate::format) struct $name {
            $($(#[$field_meta])* pub(in crate::format) $field: $crate::format::key::Key<$value>,)*
        }
    )*};
}

pub(super) use tables;
