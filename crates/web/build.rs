fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // The engines' limits on nesting are made for a native stack, and the default is 1 MB.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
    }
}
