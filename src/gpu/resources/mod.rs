//! What the passes allocate and share.

pub(super) mod palette_tables;
