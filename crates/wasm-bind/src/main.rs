//! `bind MODULE FOLDER` writes the JavaScript and the types that load a module.
//!
//! It stands in for the `wasm-bindgen` command, whose version would have to be kept equal to the library's by hand.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = std::env::args().collect::<Vec<_>>().try_into().or(Err("usage: bind MODULE FOLDER"))?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true).generate(folder)?)
}
