//! Lists the files of the shipped packs, so that the library can embed them.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=.");
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets this"));
    let mut list = String::from("&[\n");
    for entry in walkdir::WalkDir::new(&root).min_depth(2).sort_by_file_name() {
        let path = entry.expect("the cards folder is readable").into_path();
        if path.extension().is_some_and(|extension| ["sgs", "snap", "toml"].iter().any(|wanted| extension == *wanted)) {
            let name = path.strip_prefix(&root).expect("it was found there").to_string_lossy().replace('\\', "/");
            writeln!(list, "({name:?}, include_str!({path:?})),").expect("a string takes any write");
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets this"));
    fs::write(out.join("files.rs"), list + "]").expect("the build folder is writable");
}
