//! Reads text files however an editor saved them.

use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::platform::Platform;

pub const SIZE_LIMIT: u64 = 1 << 20;
/// The bytes that are decoded at a time, and the fewest that a guess goes by.
const PIECE: usize = 1 << 17;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("there is no such file")]
    Missing,
    #[error("it is a folder, not a file")]
    Folder,
    #[error("it is a device or a pipe, not a regular file")]
    Special,
    #[error("it is larger than the limit of {} MiB", limit >> 20)]
    TooLarge { limit: u64 },
    #[error("line {line} is not UTF-8 or UTF-16 text; save the file as UTF-8")]
    Encoding { line: usize },
    #[error("it has zero bytes, as UTF-16 without a byte order mark does; save it as UTF-8")]
    ZeroBytes,
    #[error("{0}")]
    Other(io::Error),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Other(error),
        }
    }
}

/// The file's text, with `\n` line ends and no byte order mark.
pub fn read(platform: &dyn Platform, path: &Path) -> Result<String, ReadError> {
    decode(&platform.read(path, SIZE_LIMIT)?)
}

/// The text of a file that has to be Unicode, as TOML does.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let mut decoder = Decoder::new(bytes, Some(UTF_8));
    let text = decoder.by_ref().collect::<io::Result<String>>()?;
    match text.split_once(char::REPLACEMENT_CHARACTER) {
        _ if decoder.has_zeros => Err(ReadError::ZeroBytes),
        Some((before, _)) if decoder.has_replaced => {
            Err(ReadError::Encoding { line: before.matches('\n').count() + 1 })
        }
        _ => Ok(text),
    }
}

/// `text` with `\n` line ends and no byte order mark.
pub fn normalised(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The bytes of a Unicode file with `lines` after them, in its own encoding and line ends.
pub fn extended(bytes: &[u8], lines: &str) -> Vec<u8> {
    let unended = if UTF_8.decode(bytes).0.ends_with(['\r', '\n']) { "" } else { "\n" };
    [bytes, &encoded_like(bytes, &format!("{unended}{lines}"))].concat()
}

/// The bytes of a Unicode file that now says `text`, with the mark, encoding and line ends it had.
pub fn rewritten(bytes: &[u8], text: &str) -> Vec<u8> {
    let mark = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    [&bytes[..mark], &encoded_like(bytes, text)].concat()
}

fn encoded_like(bytes: &[u8], text: &str) -> Vec<u8> {
    let (old, encoding, _) = UTF_8.decode(bytes);
    let first_end = old.find(['\r', '\n']).map_or("", |at| &old[at..]);
    let end = ["\r\n", "\r"].into_iter().find(|end| first_end.starts_with(end)).unwrap_or("\n");
    let text = text.replace('\n', end);
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

/// Turns a file of any length into pieces of text with `\n` line ends, all by one encoding.
pub struct Decoder<R> {
    source: R,
    /// `None` while there has only been ASCII, which every guess would read alike.
    decoder: Option<encoding_rs::Decoder>,
    is_named: bool,
    is_finished: bool,
    follows_return: bool,
    /// Some bytes meant nothing in the encoding.
    pub has_replaced: bool,
    pub has_zeros: bool,
}

impl<R: Read> Decoder<R> {
    /// A byte order mark wins over `encoding`. With neither, the encoding is guessed.
    pub fn new(source: R, encoding: Option<&'static Encoding>) -> Self {
        Self {
            source,
            decoder: encoding.map(Encoding::new_decoder),
            is_named: encoding.is_some(),
            is_finished: false,
            follows_return: false,
            has_replaced: false,
            has_zeros: false,
        }
    }

    /// Why the text so far may not be what its writer meant, if it may not.
    pub fn doubt(&self) -> Option<String> {
        let encoding = self.decoder.as_ref()?.encoding();
        let (name, is_unicode) = (encoding.name(), encoding.output_encoding() == UTF_8);
        if !self.is_named && !is_unicode {
            return Some(format!("it is not UTF-8, so its encoding is guessed to be {name}"));
        }
        self.has_replaced.then(|| format!("some of its bytes are not {name} text, and are lost"))
    }

    fn read_into(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        if !self.is_finished {
            // An error finishes the file too.
            self.is_finished = true;
            self.is_finished = self.source.by_ref().take(PIECE as u64).read_to_end(bytes)? < PIECE;
        }
        Ok(())
    }

    fn piece(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.read_into(&mut bytes)?;
        if self.decoder.is_none() && !bytes.is_ascii() {
            self.read_into(&mut bytes)?;
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, self.is_finished);
            self.decoder = Some(detector.guess(None, Utf8Detection::Allow).new_decoder());
        }
        let mut ascii = UTF_8.new_decoder();
        let decoder = self.decoder.as_mut().unwrap_or(&mut ascii);
        let room = decoder.max_utf8_buffer_length(bytes.len());
        let mut text = String::with_capacity(room.ok_or(io::ErrorKind::OutOfMemory)?);
        self.has_replaced |= decoder.decode_to_string(&bytes, &mut text, self.is_finished).2;
        self.has_zeros |= text.contains('\0');

        let follows_return = std::mem::replace(&mut self.follows_return, text.ends_with('\r'));
        Ok(normalised(text.strip_prefix('\n').filter(|_| follows_return).unwrap_or(&text)))
    }
}

impl<R: Read> Iterator for Decoder<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.is_finished).then(|| self.piece())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_changes_where_two_pieces_meet() {
        let name = "Чёрные фигуры\r\n";
        for encoding in [UTF_8, encoding_rs::WINDOWS_1251] {
            for before in PIECE - name.len()..=PIECE {
                let text = "\n".repeat(before) + name;
                let bytes = encoding.encode(&text).0;
                let mut decoder = Decoder::new(&bytes[..], None);
                let read: String = decoder.by_ref().flatten().collect();
                assert!(read == text.replace('\r', ""), "{}", read.trim_start());
                assert_eq!(decoder.doubt().is_some(), encoding != UTF_8);
            }
        }
        let text = " ".repeat(PIECE - 1) + "\r\n";
        assert_eq!(decode(text.as_bytes()).unwrap().trim_start_matches(' '), "\n");
    }

    #[test]
    fn utf_16_without_a_mark_is_refused_by_name() {
        assert!(decode(b"a\0=\x001\0").unwrap_err().to_string().contains("UTF-16 without"));
    }
}
