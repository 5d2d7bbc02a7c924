//! Unpacks the regular files of a zip or tar archive, within limits, and only inside one folder.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use crate::explain::grouped;
use crate::formats::plain_cause;

const MOST_MIB_OF_A_FILE: u64 = 256;

#[derive(Clone, Copy)]
enum Kind {
    Zip,
    Tar,
    GzippedTar,
    Unreadable(&'static str),
}

/// Its content decides, since Autolab gives every upload the assessment's extension.
fn kind_of(file: &Path) -> Option<Kind> {
    let mut start = Vec::new();
    File::open(file).ok()?.take(262).read_to_end(&mut start).ok()?;
    Some(match start[..] {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Kind::Zip,
        [0x1f, 0x8b, ..] => Kind::GzippedTar,
        [b'R', b'a', b'r', b'!', ..] => Kind::Unreadable("RAR"),
        [b'7', b'z', 0xbc, 0xaf, ..] => Kind::Unreadable("7z"),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Kind::Unreadable("xz"),
        _ if start.get(257..) == Some(b"ustar") => Kind::Tar,
        _ => return None,
    })
}

pub(crate) fn is_archive(file: &Path) -> bool {
    file.is_file() && kind_of(file).is_some()
}

/// How much may be unpacked. The archives inside an archive share it.
pub(crate) struct Unpacker {
    most_mib: u64,
    most_entries: usize,
    bytes: u64,
    entries: usize,
    written: HashSet<PathBuf>,
    /// The files that were left empty, and why. In a whole class's download, each concerns only one student.
    pub(crate) left_out: Vec<(PathBuf, String)>,
}

impl Unpacker {
    fn new(most_mib: u64, most_entries: usize) -> Self {
        Self { most_mib, most_entries, bytes: 0, entries: 0, written: HashSet::new(), left_out: Vec::new() }
    }

    pub(crate) fn for_submission() -> Self {
        Self::new(256, 20_000)
    }

    pub(crate) fn for_class() -> Self {
        Self::new(16 << 10, 2_000_000)
    }

    /// The error does not repeat the archive's name.
    pub(crate) fn unpack(&mut self, archive: &Path, folder: &Path) -> Result<(), String> {
        let file = BufReader::new(File::open(archive).map_err(|error| plain_cause(&error))?);
        match kind_of(archive) {
            Some(Kind::Zip) => self.unzip(file, folder),
            Some(Kind::Tar) => self.untar(file, folder),
            Some(Kind::GzippedTar) => {
                // What is skipped must be unpacked too, so the limit is on the whole stream.
                self.untar(flate2::bufread::MultiGzDecoder::new(file).take((2 * self.most_mib) << 20), folder)
            }
            Some(Kind::Unreadable(kind)) => {
                Err(format!("this is a {kind} archive, and only zip, tar and tar.gz can be read"))
            }
            None => Err("this is no zip or tar archive".to_owned()),
        }
    }

    fn unzip(&mut self, file: BufReader<File>, folder: &Path) -> Result<(), String> {
        let mut zip = zip::ZipArchive::new(file).map_err(damaged)?;
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index).map_err(|error| match error {
                zip::result::ZipError::UnsupportedArchive(zip::result::ZipError::PASSWORD_REQUIRED) => {
                    "the archive has a password".to_owned()
                }
                zip::result::ZipError::CompressionMethodNotSupported(_) => {
                    "the archive is compressed in an unusual way".to_owned()
                }
                error => damaged(error),
            })?;
            let name = entry.name().map_err(damaged)?.into_owned();
            let is_folder = entry.is_dir() || name.ends_with('\\');
            if !entry.is_symlink() {
                let about = Entry { name: &name, is_folder, size: entry.size(), mode: entry.unix_mode().unwrap_or(0) };
                self.add(&about, &mut entry, folder)?;
            }
        }
        Ok(())
    }

    fn untar(&mut self, stream: impl Read, folder: &Path) -> Result<(), String> {
        for entry in tar::Archive::new(stream).entries().map_err(damaged)? {
            let mut entry = entry.map_err(damaged)?;
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let kind = entry.header().entry_type();
            if kind.is_file() || kind.is_dir() {
                let about = Entry {
                    name: &name,
                    is_folder: kind.is_dir(),
                    size: entry.size(),
                    mode: entry.header().mode().unwrap_or(0),
                };
                self.add(&about, &mut entry, folder)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, entry: &Entry<'_>, content: &mut dyn Read, folder: &Path) -> Result<(), String> {
        let Some(path) = place_of(entry.name).map(|place| folder.join(place)) else { return Ok(()) };
        let is_too_large = entry.size > MOST_MIB_OF_A_FILE << 20;
        if is_too_large && self.most_mib <= MOST_MIB_OF_A_FILE {
            return Err(format!("unpacked, the archive is past the limit of {} MiB", self.most_mib));
        }
        self.entries += 1;
        self.bytes += if is_too_large { 0 } else { entry.size };
        if self.entries > self.most_entries {
            return Err(format!("the archive is past the limit of {} entries", grouped(self.most_entries)));
        } else if self.bytes > self.most_mib << 20 {
            return Err(format!("unpacked, the archive is past the limit of {} MiB", grouped(self.most_mib)));
        }
        let copied = if entry.is_folder {
            fs::create_dir_all(&path).map(|()| entry.size)
        } else if is_too_large {
            self.create(&path, 0).map(|_| 0)
        } else {
            self.create(&path, entry.mode).and_then(|mut file| io::copy(&mut content.take(entry.size + 1), &mut file))
        };
        let reason = match copied {
            _ if is_too_large => format!("a file in the archive is past the limit of {MOST_MIB_OF_A_FILE} MiB"),
            Ok(size) if size == entry.size => return Ok(()),
            Ok(_) => damaged("a file is not of its stated size"),
            Err(error) => format!("a file in the archive cannot be unpacked ({})", plain_cause(&error)),
        };
        self.left_out.push((path, reason));
        Ok(())
    }

    /// Of two entries with one name the later counts. Where the system cannot tell two names apart, both are kept.
    fn create(&mut self, path: &Path, mode: u32) -> io::Result<File> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut free = path.to_owned();
        while !self.written.contains(&free) && free.exists() {
            free.set_file_name(format!("other-{}", free.file_name().unwrap_or_default().display()));
        }
        let file = File::create(&free)?;
        self.written.insert(free);
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644 | mode & 0o111))?;
        #[cfg(not(unix))]
        let _ = mode;
        Ok(file)
    }
}

struct Entry<'a> {
    name: &'a str,
    is_folder: bool,
    size: u64,
    mode: u32,
}

fn damaged(why: impl ToString) -> String {
    format!("the archive is damaged or cut short ({})", why.to_string())
}

/// Where an entry goes within the folder. `None` for one that points outside, and for what git and macOS keep.
fn place_of(name: &str) -> Option<PathBuf> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|&part| !part.is_empty() && part != ".").collect();
    let is_wanted = !parts.is_empty() && !parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX");
    is_wanted.then(|| parts.into_iter().map(safe_file_name).collect())
}

/// A name that every system takes for a plain file.
pub(crate) fn safe_file_name(name: &str) -> String {
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
    sanitize_filename::sanitize_with_options(name, options)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_outside_the_folder() {
        for (name, place) in [
            ("../x", None),
            ("a/../../x", None),
            ("..\\x", None),
            ("a/.git/HEAD", None),
            ("/etc/x", Some("etc/x")),
            ("C:\\a\\b.java", Some("C_/a/b.java")),
            ("./a//b", Some("a/b")),
        ] {
            assert_eq!(place_of(name), place.map(PathBuf::from), "{name}");
        }
    }
}
