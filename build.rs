fn main() {
    // The built-in mods are embedded, and cargo would not otherwise notice that they have changed.
    println!("cargo::rerun-if-changed=mods");
}
