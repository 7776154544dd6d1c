//! Lists the sources of the cookbook, so that the library can embed them without their snapshots.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() {
    const FOLDER: &str = "../../examples/cookbook";
    println!("cargo::rerun-if-changed={FOLDER}");
    let entries = fs::read_dir(FOLDER).expect("the cookbook is readable");
    let mut names: Vec<String> =
        entries.map(|entry| entry.expect("so are its entries").file_name().to_string_lossy().into()).collect();
    names.sort();
    let mut list = String::from("&[\n");
    for name in names.iter().filter(|name| name.ends_with(".sgs")) {
        writeln!(list, "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{FOLDER}/{name}\"))),")
            .expect("a string takes any write");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets this"));
    fs::write(out.join("sources.rs"), list + "]").expect("the build folder is writable");
}
