//! What threads share: values behind a lock, and a queue of jobs.

use std::iter::{self, FromFn};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::platform::Platform;

/// A panic is passed on where its thread is joined, so a lock need not report it as well.
pub fn locked<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The value, once no thread shares it.
pub fn unshared<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// One thread's jobs. Each is taken from the queue when it is asked for.
pub type Jobs<'a, J> = FromFn<&'a dyn Fn() -> Option<J>>;

/// Calls `work` on each of up to `threads` threads, with that thread's number and its jobs.
/// Once a call has failed no job is handed out, and its error is the result.
pub fn share_out<J, E: Send>(
    platform: &dyn Platform,
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(usize, Jobs<'_, J>) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let queue = Mutex::new(Ok(jobs));
    platform.in_parallel(threads, &|thread| {
        let next: &dyn Fn() -> Option<J> = &|| locked(&queue).as_mut().ok()?.next();
        if let Err(error) = work(thread, iter::from_fn(next))
            && let queue @ Ok(_) = &mut *locked(&queue)
        {
            *queue = Err(error);
        }
    });
    unshared(queue).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::System;

    #[test]
    fn each_job_is_done_once_and_an_error_ends_an_endless_queue() {
        let done = Mutex::new(Vec::new());
        let result = share_out(&System, 3, 0_u64.., |_, mut jobs| {
            jobs.try_for_each(|job| {
                locked(&done).push(job);
                if job == 50 { Err(job) } else { Ok(()) }
            })
        });
        let mut done = unshared(done);
        done.sort_unstable();
        assert_eq!(result, Err(50));
        assert!(done.iter().copied().eq(0..done.len() as u64));
    }
}
