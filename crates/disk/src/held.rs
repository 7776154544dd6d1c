//! Waiting for a file that another program has open.
//!
//! On Windows an editor, an indexer or a virus scanner opens each file that has just been written, and for that moment
//! it cannot be replaced, or even read. One that is still held after the wait gives [`ErrorKind::ResourceBusy`].

use std::io::{self, ErrorKind};
use std::time::Duration;

use backon::{BlockingRetryable, ExponentialBuilder};

const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;

/// About four seconds in all.
const PAUSES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(10))
    .with_max_delay(Duration::from_millis(250))
    .with_max_times(20);

pub fn reading<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    waiting_out(if cfg!(windows) { &[SHARING_VIOLATION, LOCK_VIOLATION] } else { &[] }, PAUSES, attempt)
}

/// For renaming and removing, where Windows denies access to a file that is open.
pub fn changing<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    waiting_out(if cfg!(windows) { &[ACCESS_DENIED, SHARING_VIOLATION, LOCK_VIOLATION] } else { &[] }, PAUSES, attempt)
}

fn waiting_out<T>(codes: &[i32], pauses: ExponentialBuilder, attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let is_held = |error: &io::Error| error.raw_os_error().is_some_and(|code| codes.contains(&code));
    let outcome = attempt.retry(pauses).when(is_held).call();
    outcome.map_err(|error| if is_held(&error) { ErrorKind::ResourceBusy.into() } else { error })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many attempts were made, and what came of them.
    fn after(failures: usize, code: i32) -> (usize, Result<(), ErrorKind>) {
        let (mut attempts, pauses) = (0, PAUSES.with_min_delay(Duration::ZERO));
        let outcome = waiting_out(&[SHARING_VIOLATION], pauses, || {
            attempts += 1;
            if attempts > failures { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) }
        });
        (attempts, outcome.map_err(|error| error.kind()))
    }

    #[test]
    fn only_a_held_file_is_tried_again_and_not_for_ever() {
        const NOT_FOUND: i32 = 2;
        assert_eq!(after(3, SHARING_VIOLATION), (4, Ok(())));
        assert_eq!(after(usize::MAX, SHARING_VIOLATION), (21, Err(ErrorKind::ResourceBusy)));
        assert_eq!(after(3, NOT_FOUND), (1, Err(ErrorKind::NotFound)));
    }
}
