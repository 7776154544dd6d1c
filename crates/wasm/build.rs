//! The limits on nesting are the same everywhere, so WebAssembly gets the stack that the command's threads have.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 16 << 20);
    }
}
