//! Users' WGSL: what is refused, and what is drawn.

mod refusals;
