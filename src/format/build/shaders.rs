//! Shaders, their parameters, and effects.
