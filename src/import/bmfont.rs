use std::path::Path;

use super::{Fault, Files};

pub(crate) fn load(_files: &mut Files, _path: &Path) -> Result<crate::Font, Fault> {
    todo!()
}
