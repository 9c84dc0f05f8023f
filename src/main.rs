/// A stage's jobs make lists on one thread that are freed on another, at which the systems' own allocators are slow.
#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    siltworks::main()
}
