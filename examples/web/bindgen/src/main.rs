//! Writes a module's JavaScript bindings: `pixloom-bindgen MODULE.wasm FOLDER`.
//!
//! The `wasm-bindgen` command must have exactly the version of the crate. As a member of this
//! workspace, it gets that version from the same lock file.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        return Err("expected a module and a folder".into());
    };
    let mut output = wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate_output()?;

    // The build sorts functions by name, so that similar ones lie together and compress 7% better. The copies of a
    // generic function have a hash in their names. With their size in its place, the most similar are neighbours.
    let functions = &mut output.wasm_mut().funcs;
    for (id, size) in Vec::from_iter(functions.iter_local().map(|(id, function)| (id, function.size()))) {
        let name = &mut functions.get_mut(id).name;
        let generic = name.as_deref().map(|name| name.rsplit_once("::h").map_or(name, |(path, _)| path));
        *name = generic.map(|path| format!("{path} {size:08}"));
    }
    output.emit(folder)?;
    Ok(())
}
