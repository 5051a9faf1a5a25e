//! Gives the module a stack with room for a search, and the shortest form of each address.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|target| target == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 16 << 20);
        println!("cargo::rustc-link-arg=--compress-relocations");
    }
}
