//! The one step from a file's bytes to text with `\n` line ends.
//!
//! Text stays as bytes, because comments may be in any encoding.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use memchr::{memchr, memchr_iter, memmem};

use super::error::quoted;
use super::{Fault, crash};

/// For files that people mistake for a board.
fn other_kind_of_file(bytes: &[u8]) -> Option<Fault> {
    let (what, advice) = match infer::get(bytes).map_or("", |kind| kind.extension()) {
        "rtf" => ("rich text (RTF)", "save it as plain text (in TextEdit: Format, Make Plain Text)"),
        "html" => ("a web page", "download the raw file instead"),
        "zip" | "docx" | "xlsx" | "odt" | "ods" | "doc" | "xls" | "msi" | "pdf" => {
            ("a binary word-processor, spreadsheet, PDF or zip file", "save it as plain text or CSV, or unpack it")
        }
        "gz" => ("a binary gzip archive", "unpack it first"),
        // A grid's title may start with GIF.
        "png" | "jpg" | "gif" if bytes.contains(&0) => ("a binary picture", "open the board's text file instead"),
        _ if bytes.starts_with(b"[M2]") => ("Golly's macrocell format", "save it from Golly as RLE"),
        _ => return None,
    };
    Some(Fault::new(format!("this is {what}, not a board; {advice}")))
}

/// The same text with no byte-order mark, in bytes instead of UTF-16, and with `\n` line ends.
fn plain_text(mut bytes: Vec<u8>) -> Vec<u8> {
    if let Some((encoding, _)) = Encoding::for_bom(&bytes).filter(|&(encoding, _)| encoding != UTF_8) {
        // A shell that appends to such a file may leave half a character at its end.
        bytes = encoding.decode(&bytes[..bytes.len() / 2 * 2]).0.into_owned().into_bytes();
    }
    let marks = bytes.chunks(3).take_while(|&chunk| chunk == b"\xef\xbb\xbf").count();
    bytes.drain(..3 * marks);
    // DOS editors end a file with Ctrl+Z.
    bytes.pop_if(|last| *last == 0x1a);
    unify_line_ends(&mut bytes);
    bytes
}

/// A source file or a spreadsheet. What is not Unicode is taken for the text of Windows, where each byte is a character.
pub(crate) fn saved_text(bytes: Vec<u8>) -> String {
    String::from_utf8(plain_text(bytes))
        .unwrap_or_else(|error| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned())
}

/// A saved file with more text at its end, in the file's own encoding and line ends. No earlier byte changes.
pub(crate) fn with_text_added(mut saved: Vec<u8>, more: &str) -> Vec<u8> {
    let encoding = Encoding::for_bom(&saved).map(|(encoding, _)| encoding);
    let encoding = encoding.unwrap_or(if str::from_utf8(&saved).is_ok() { UTF_8 } else { WINDOWS_1252 });
    let text = encoding.decode(&saved).0;
    let more = more.replace('\n', ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n"));
    // encoding_rs reads UTF-16, but does not write it.
    if encoding == UTF_16LE {
        saved.extend(more.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        saved.extend(more.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        saved.extend_from_slice(&encoding.encode(&more).0);
    }
    saved
}

pub(super) fn decode(bytes: Vec<u8>) -> Result<Vec<u8>, Fault> {
    let bytes = plain_text(bytes);
    if bytes.is_empty() {
        return Err(Fault::new("the file is empty").incomplete());
    }
    other_kind_of_file(bytes.trim_ascii_start()).or_else(|| merge_conflict(&bytes, b"<<<<<<<")).map_or(Ok(bytes), Err)
}

/// Names a text format that is not read here. A grid may have such a first line as its comment or
/// title, so this is asked only of text that failed to read.
pub(super) fn other_format(text: &[u8]) -> Option<Fault> {
    let text = text.trim_ascii_start();
    if strip_prefix_any_case(text, b"#MCell").is_some() {
        return Some(Fault::new("this is an MCell file; open it in Golly and save it as RLE"));
    }
    let [b'P', kind @ b'1'..=b'6', b' ' | b'\t' | b'\n', rest @ ..] = text else { return None };
    let name = match kind {
        b'1' | b'4' => "PBM",
        b'2' | b'5' => "PGM",
        _ => "PPM",
    };
    matches!(rest.trim_ascii_start(), [b'1'..=b'9' | b'#', ..])
        .then(|| Fault::new(format!("this is a {name} picture, not a board; open the board's text file instead")))
}

/// A better cause than the reader's own for text that failed to read, if there is one.
pub(super) fn diagnose(text: &[u8], fault: &Fault) -> Option<Fault> {
    let start = &text[..text.len().min(4096)];
    let controls = start.iter().filter(|&&byte| byte < b' ' && !b"\t\n\x0c\x1b".contains(&byte)).count();
    let failed_line = fault.line.and_then(|number| lines(text).nth(number - 1));
    if failed_line.map_or(start, |line| line.text).contains(&0) || controls > 4 && controls * 20 > start.len() {
        Some(Fault::new("this is a binary file, or UTF-16 or UTF-32 text that we cannot read; save it as UTF-8 text"))
    } else {
        crash::explain(text)
            .or_else(|| failed_line.and_then(escape_codes))
            .or_else(|| merge_conflict(text, b">>>>>>>"))
            .or_else(|| merge_conflict(text, b"=======\n").filter(|marker| marker.line == fault.line))
    }
}

pub(super) fn escape_codes(line: Line) -> Option<Fault> {
    memchr(b'\x1b', line.text)?;
    let found = quoted(line.text);
    let cause = format!("{found} has a terminal's escape codes, such as colors; print the board without them");
    Some(Fault::at(line.number, cause))
}

fn merge_conflict(text: &[u8], marker: &[u8]) -> Option<Fault> {
    let is_marker = |&at: &usize| (at == 0 || text[at - 1] == b'\n') && text.get(at + 7) != Some(&marker[0]);
    let at = memmem::find_iter(text, marker).find(is_marker)?;
    Some(Fault::at(line_number(text, at), "this is a merge-conflict marker; keep one version and delete the markers"))
}

/// CRLF and CR become LF, in place. So does the CR CR LF of text that was converted twice.
fn unify_line_ends(bytes: &mut Vec<u8>) {
    let (mut read, mut written) = (0, 0);
    while let Some(len) = memchr(b'\r', &bytes[read..]) {
        bytes.copy_within(read..read + len, written);
        let ends = [&b"\r\r\n"[..], b"\r\n"];
        read += len + ends.iter().find(|end| bytes[read + len..].starts_with(end)).map_or(1, |end| end.len());
        written += len + 1;
        bytes[written - 1] = b'\n';
    }
    bytes.drain(written..read);
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// Where it starts in the whole text.
    pub(super) offset: usize,
    pub(super) text: &'a [u8],
    /// The bytes of space that were trimmed from its start.
    pub(super) indent: usize,
}

impl Line<'_> {
    pub(super) fn trimmed(self) -> Self {
        let text = trim(self.text);
        let indent = text.as_ptr().addr() - self.text.as_ptr().addr();
        Self { text, indent, offset: self.offset + indent, ..self }
    }
}

pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    let (mut number, mut offset) = (0, 0);
    std::iter::from_fn(move || {
        let rest = text.get(offset..).filter(|rest| !rest.is_empty())?;
        let len = if rest[0] == b'\n' { 0 } else { memchr(b'\n', rest).unwrap_or(rest.len()) };
        (number, offset) = (number + 1, offset + len + 1);
        Some(Line { number, offset: offset - len - 1, text: &rest[..len], indent: 0 })
    })
}

/// The lines that are not blank, without the spaces around them.
pub(super) fn filled_lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text).map(Line::trimmed).filter(|line| !line.text.is_empty())
}

pub(super) fn line_number(text: &[u8], offset: usize) -> usize {
    1 + memchr_iter(b'\n', &text[..offset]).count()
}

/// The length of the space that starts `bytes`, or 0. Web pages and word processors add no-break,
/// thin and zero-width ones.
#[inline]
pub(super) fn space_len(bytes: &[u8]) -> usize {
    match bytes {
        [b' ' | b'\t'..=b'\r' | 0xa0, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8f | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

/// The byte that is a no-break space in Latin-1 is also the end of UTF-8 characters such as ■.
#[inline]
pub(super) fn is_inside_character(bytes: &[u8], at: usize) -> bool {
    bytes.get(at) == Some(&0xa0) && at > 0 && bytes[at - 1] >= 0x80 && bytes[at - 1] != 0xa0
}

#[inline]
pub(super) fn trim(mut bytes: &[u8]) -> &[u8] {
    while let len @ 1.. = space_len(bytes) {
        bytes = &bytes[len..];
    }
    while let Some(len) = (1..=bytes.len().min(3))
        .rfind(|&len| space_len(&bytes[bytes.len() - len..]) == len && !is_inside_character(bytes, bytes.len() - len))
    {
        bytes = &bytes[..bytes.len() - len];
    }
    bytes
}

pub(super) fn strip_prefix_any_case<'a>(bytes: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    bytes.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// A whole number with an optional sign. One too large to hold becomes the largest that can be held.
pub(super) fn integer(bytes: &[u8]) -> Option<i64> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    match str::from_utf8(trim(bytes)).ok()?.parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == PosOverflow => Some(i64::MAX),
        Err(error) => (*error.kind() == NegOverflow).then_some(i64::MIN),
    }
}

/// Exactly two whole numbers, separated by spaces or a comma.
pub(super) fn integer_pair(bytes: &[u8]) -> Option<(i64, i64)> {
    let mut fields = bytes.split(|byte| b" \t,\xc2\xa0".contains(byte)).filter(|field| !field.is_empty());
    let pair = (integer(fields.next()?)?, integer(fields.next()?)?);
    fields.next().is_none().then_some(pair)
}
