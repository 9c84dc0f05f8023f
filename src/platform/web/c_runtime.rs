//! The C allocator that Luau and its C++ library need. It is built on Rust's, so that only one of them grows the memory.

use std::{
    alloc::{self, Layout},
    ptr,
};

/// What C promises of every block's alignment.
const ALIGNMENT: usize = 16;

/// Allocates a block. Its layout lies just before it, since C does not say how large a block is when it frees it.
fn allocate(size: usize, alignment: usize) -> *mut u8 {
    let alignment = alignment.max(ALIGNMENT);
    let Ok(layout) = Layout::from_size_align(size.saturating_add(alignment), alignment) else { return ptr::null_mut() };
    // SAFETY: the layout is not empty, and its first `alignment` bytes have room for a copy of itself.
    unsafe {
        let start = alloc::alloc(layout);
        if start.is_null() {
            return start;
        }
        let block = start.add(alignment);
        block.cast::<Layout>().sub(1).write(layout);
        block
    }
}

#[unsafe(no_mangle)]
extern "C" fn malloc(size: usize) -> *mut u8 {
    allocate(size, ALIGNMENT)
}

#[unsafe(no_mangle)]
extern "C" fn aligned_alloc(alignment: usize, size: usize) -> *mut u8 {
    allocate(size, alignment)
}

#[unsafe(no_mangle)]
extern "C" fn calloc(count: usize, size: usize) -> *mut u8 {
    let block = malloc(count.saturating_mul(size));
    if !block.is_null() {
        // SAFETY: the block has just been allocated with this size.
        unsafe { block.write_bytes(0, count * size) };
    }
    block
}

/// The C library calls it by this name too.
#[unsafe(no_mangle)]
extern "C" fn __libc_calloc(count: usize, size: usize) -> *mut u8 {
    calloc(count, size)
}

#[unsafe(no_mangle)]
extern "C" fn posix_memalign(block: &mut *mut u8, alignment: usize, size: usize) -> i32 {
    const OUT_OF_MEMORY: i32 = 48;
    *block = allocate(size, alignment);
    if block.is_null() { OUT_OF_MEMORY } else { 0 }
}

/// # Safety
/// `block` must be null, or be from one of these functions and not yet freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn free(block: *mut u8) {
    if !block.is_null() {
        // SAFETY: `allocate` has written the layout there, and put the block one alignment past the start.
        unsafe {
            let layout = block.cast::<Layout>().sub(1).read();
            alloc::dealloc(block.sub(layout.align()), layout);
        }
    }
}

/// # Safety
/// As for [`free`].
#[unsafe(no_mangle)]
unsafe extern "C" fn realloc(block: *mut u8, size: usize) -> *mut u8 {
    let moved = malloc(size);
    if !block.is_null() && !moved.is_null() {
        // SAFETY: both blocks are live, and no more is copied than the smaller one holds.
        unsafe {
            let layout = block.cast::<Layout>().sub(1).read();
            moved.copy_from_nonoverlapping(block, size.min(layout.size() - layout.align()));
            free(block);
        }
    }
    moved
}
