//! Tests in a rule file's text: new ones at its end, which leave the rest alone, and their lessons.

use std::ops::Range;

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

/// The `##` lines just above the test that begins at `start`.
pub fn lesson_above(text: &str, start: usize) -> Range<usize> {
    let end = text.get(..start).and_then(|above| above.rfind('\n')).map_or(0, |end| end + 1);
    let above = text[..end].split_inclusive('\n').rev();
    let lines = above.take_while(|line| line.trim_start().starts_with("## "));
    end - lines.map(str::len).sum::<usize>()..end
}
