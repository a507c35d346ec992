//! Users' WGSL, checked and reflected with no device.
//!
//! `precheck` bounds the text before naga sees it. `program` parses it behind stubs of what Pixloom
//! supplies, and `explain` and `locate` improve on naga's errors. `portable` refuses what WebGL2 or WebGPU would,
//! `work` makes every loop end, and `reflect` lays out `Params`. `link` writes it back as WGSL under
//! generated names, which the passes append to their own.

mod error;
mod explain;
mod item;
mod link;
mod locate;
mod params;
mod portable;
mod precheck;
mod program;
mod reflect;
mod statements;
mod work;

pub use error::{ParamError, ShaderError};
pub use item::Shader;
pub use params::{Param, Params};

#[cfg(test)]
mod tests;
