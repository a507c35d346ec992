//! Writes a module's JavaScript bindings: `pixloom-bindgen MODULE.wasm FOLDER`.
//!
//! The `wasm-bindgen` command must have exactly the version of the crate. As a member of this
//! workspace, it gets that version from the same lock file.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        return Err("expected a module and a folder".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
