//! Users' WGSL, checked and reflected with no device.

mod error;
mod item;
mod params;
mod program;
mod reflect;

pub use error::{ParamError, ShaderError};
pub use item::Shader;
pub use params::{Param, Params};
