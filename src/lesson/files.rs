//! The files that a lesson is read from.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::markdown::{self, Kind};
use super::{Fault, keys};
use crate::formats::{plain_cause, saved_text};

/// Of a lesson, and of each board's file.
pub(super) const MAX_BYTES: u64 = 4 << 20;

/// Each file as it was when it was read, to tell when one is saved again.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Files(Vec<(PathBuf, u64)>);

impl Files {
    pub(super) fn read(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        self.0.push((path.to_owned(), stamp(path)));
        read(path).map_err(|error| plain_cause(&error))
    }

    pub(crate) fn fingerprint_when_read(&self) -> u64 {
        hash(self.0.iter().map(|&(_, stamp)| stamp).collect::<Vec<_>>())
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        hash(self.0.iter().map(|(path, _)| stamp(path)).collect::<Vec<_>>())
    }
}

fn hash(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn stamp(path: &Path) -> u64 {
    hash(fs::metadata(path).ok().map(|about| (about.len(), about.modified().ok())))
}

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    // A pipe or a device could keep us waiting for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("this is a folder or a device, not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(&bytes).map(|()| bytes)
}

pub(super) fn check_size(bytes: &[u8]) -> io::Result<()> {
    match bytes.len() as u64 > MAX_BYTES {
        true => Err(io::Error::other(format!("the file is larger than a lesson's limit of {} MiB", MAX_BYTES >> 20))),
        false => Ok(()),
    }
}

pub(super) fn text_of(bytes: Vec<u8>) -> Result<String, Fault> {
    if infer::archive::is_rtf(&bytes) {
        return Err(Fault::new(
            "this is rich text (RTF); save it as plain text (in TextEdit: Format, Make Plain Text)",
        ));
    }
    let text = saved_text(bytes);
    if text.contains('\0') {
        return Err(Fault::new("this is a binary file, such as a word processor's; save the lesson as plain text"));
    }
    // TextEdit writes these for Option+Space and Control+Return.
    Ok(text.replace('\u{a0}', " ").replace(['\u{2028}', '\u{2029}'], "\n"))
}

/// Whether a file is meant as a lesson. Notepad and TextEdit like to add an ending of their own to its name.
pub(crate) fn is_lesson(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let has_stop_with_key = |text: String| {
        let lines = if text.contains("##") { markdown::lines(&text) } else { Vec::new() };
        let mut from_first_stop = lines.iter().skip_while(|line| !matches!(line.kind, Kind::Stop(_)));
        from_first_stop.any(|line| match &line.kind {
            Kind::Text(text) => matches!(keys::find(text), Ok(Some(_))),
            kind => matches!(kind, Kind::Board(_)),
        })
    };
    [".md", ".markdown", ".md.txt", ".md.rtf"].iter().any(|ending| name.ends_with(ending)) && !path.is_dir()
        || name.ends_with(".txt")
            && read(path).ok().and_then(|bytes| text_of(bytes).ok()).is_some_and(has_stop_with_key)
}
