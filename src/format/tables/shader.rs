//! Shaders and effects.
