//! Living within a cap on the address space, such as `ulimit -v` sets.

/// In bytes.
#[cfg(target_os = "linux")]
pub fn cap() -> Option<usize> {
    let limit = rustix::process::getrlimit(rustix::process::Resource::As);
    limit.current.and_then(|bytes| bytes.try_into().ok())
}

#[cfg(not(target_os = "linux"))]
pub fn cap() -> Option<usize> {
    None
}

/// glibc reserves 64 MB for each thread's heap, so that under a cap of 512 MB the studio's threads
/// would leave no room for its first request. There they share one heap.
pub fn spare() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if cap().is_some() {
        use std::ffi::c_int;
        const M_ARENA_MAX: c_int = -8;
        // SAFETY: this is its signature in `malloc.h`. It takes no pointer, and locks the heap.
        #[allow(unsafe_code)]
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        mallopt(M_ARENA_MAX, 1);
    }
}
