//! Makes strangers' text safe for a terminal, and fits it into columns.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Whether a terminal would act on the character rather than draw it.
pub fn is_control(character: char) -> bool {
    let reorders_text = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    character.is_control() || reorders_text
}

/// `text` without control characters, but with its line breaks.
pub fn lines(text: &str) -> String {
    text.chars()
        .map(|character| if character == '\t' { ' ' } else { character })
        .filter(|&character| character == '\n' || !is_control(character))
        .collect()
}

/// `text` as one trimmed line without control characters.
pub fn line(text: &str) -> String {
    lines(text).replace('\n', " ").trim().to_owned()
}

/// `text` as one line that HTML or XML shows as it is.
pub fn in_markup(text: &str) -> String {
    // XML has no way to write the last two characters of the basic plane.
    let text = line(text).replace(['\u{fffe}', '\u{ffff}'], "");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A user's input, short and safe enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    shortened(&line(text), 40)
}

/// Whether each byte is a column.
fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// The columns that `text` takes on a terminal.
pub fn width(text: &str) -> usize {
    if is_plain(text) {
        return text.len();
    }
    text.graphemes(true).map(UnicodeWidthStr::width).sum()
}

/// As much of the start of `text` as fits in `columns`.
pub fn cut(text: &str, columns: usize) -> &str {
    if is_plain(text) {
        return &text[..columns.min(text.len())];
    }
    let mut used = 0;
    for (offset, grapheme) in text.grapheme_indices(true) {
        used += grapheme.width();
        if used > columns {
            return &text[..offset];
        }
    }
    text
}

/// `text`, ending in dots if it had to be cut to `columns`.
pub fn shortened(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    format!("{}...", cut(text, columns.saturating_sub(3)))
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// `text`, cut or padded to exactly `columns`.
pub fn fit(text: &str, columns: usize, align: Align) -> String {
    let text = cut(text, columns);
    let spare = columns - width(text);
    let before = match align {
        Align::Left => 0,
        Align::Right => spare,
    };
    format!("{}{text}{}", " ".repeat(before), " ".repeat(spare - before))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_and_direction_overrides_are_dropped() {
        assert_eq!(line("\u{1b}[2JA\u{9b}n\u{202e}n\r\n"), "[2JAnn");
    }

    #[test]
    fn wide_and_combining_characters_fit_by_columns() {
        assert_eq!(fit("田中太郎", 5, Align::Left), "田中 ");
        assert_eq!(fit("Zoe\u{308}", 4, Align::Right), " Zoe\u{308}");
    }
}
