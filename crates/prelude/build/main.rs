//! Reads the folder `words`, and writes the tables that `src/lib.rs` includes.

use std::path::PathBuf;
use std::{env, fs};

#[path = "../src/pattern.rs"]
#[allow(dead_code)]
mod pattern;

mod check;
mod emit;
mod scan;

fn main() {
    println!("cargo::rerun-if-changed=words");
    let folder = fs::read_dir("words").expect("the folder is readable");
    let mut paths: Vec<PathBuf> = folder.map(|entry| entry.expect("so are its entries").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "sgs" || extension == "txt"));
    paths.sort();
    let mut table = scan::Table::default();
    for path in paths {
        table.read(&path.to_string_lossy(), &fs::read_to_string(&path).expect("the file is text"));
    }
    let mistakes = check::mistakes(&table);
    if !mistakes.is_empty() {
        return mistakes.iter().for_each(|mistake| println!("cargo::error={mistake}"));
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets this"));
    fs::write(out.join("prelude.sgs"), &table.source).expect("the build folder is writable");
    fs::write(out.join("tables.rs"), emit::tables(&table)).expect("the build folder is writable");
}
