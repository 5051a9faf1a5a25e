//! Adds tests to the end of a rule file's text, and leaves every byte that it has alone.

use crate::rules::document;
use crate::rules::problem::Source;
use crate::support::text_file::{self, SIZE_LIMIT};

/// Each of `tests` is the text of a `[[test]]`. Fails with the cause.
pub fn appended<'a>(
    old: &[u8],
    tests: impl Iterator<Item = &'a String>,
) -> Result<Vec<u8>, String> {
    let text: String = tests.map(|test| format!("\n{test}")).collect();
    let new = text_file::extended(old, &text);
    if new.len() as u64 > SIZE_LIMIT {
        return Err(format!("it would pass the limit of {} MiB", SIZE_LIMIT >> 20));
    }
    let text = text_file::decode(&new).map_err(|cause| cause.to_string())?;
    if document::parse(&Source::new("", text, 0)).is_err() {
        return Err("`[[test]]` cannot follow `test = …`; write its tests as `[[test]]`".into());
    }
    Ok(new)
}
