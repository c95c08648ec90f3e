//! A file of megabytes fills tens of thousands of fresh pages, and a fifth of its time would go on
//! their faults. Linux can give 512 at a time, but as usually set up does so only when asked.

use std::ops::Range;

use oxc_allocator::Allocator;

/// For an arena that is still empty. It fills from its end.
pub fn enlarge_for_arena(arena: &Allocator) {
    let end = arena.alloc_str(" ").as_ptr().addr();
    enlarge(end.saturating_sub(arena.capacity())..end);
}

/// For the room that has just been reserved.
pub fn enlarge_for<T>(list: &mut Vec<T>) {
    let Range { start, end } = list.spare_capacity_mut().as_ptr_range();
    enlarge(start.addr()..end.addr());
}

#[cfg(target_os = "linux")]
fn enlarge(addresses: Range<usize>) {
    const LARGE_PAGE: usize = 2 << 20;
    let start = addresses.start.next_multiple_of(LARGE_PAGE);
    let length = addresses.end.saturating_sub(start) / LARGE_PAGE * LARGE_PAGE;
    if length > 0 {
        // SAFETY: this advice neither reads nor changes any memory, and a refusal costs only time.
        unsafe { libc::madvise(start as *mut _, length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn enlarge(_addresses: Range<usize>) {}
