//! Users' shaders, checked with no GPU.
