//! Measures memory in tests. They run on the allocator that the game has, inside one that counts.

use mimalloc::MiMalloc;
use mockalloc::Mockalloc;

#[global_allocator]
static ALLOCATOR: Mockalloc<MiMalloc> = Mockalloc(MiMalloc);

/// How many more bytes this thread holds after `work` than before. It is negative if more were freed than taken.
pub fn bytes_kept_by(work: impl FnOnce()) -> i64 {
    let counts = mockalloc::record_allocs(work);
    counts.mem_allocated() as i64 - counts.mem_freed() as i64
}
