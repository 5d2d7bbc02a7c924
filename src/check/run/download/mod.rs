//! Works out who handed in what, in a whole class's download from Autolab, Canvas or Gradescope.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::ScratchFolder;
use super::archive::{Unpacker, safe_file_name};
use crate::check::{CheckError, Submission};
use crate::formats::{plain_cause, printable};

const GRADESCOPE_LIST: &str = "submission_metadata.yml";

/// One row of the grades. Its texts are safe to print.
pub(crate) struct HandIn {
    pub(crate) student: String,
    pub(crate) name: String,
    /// Only Canvas tells.
    pub(crate) is_late: Option<bool>,
    /// The error says why there is no code.
    pub(crate) code: Result<Submission, String>,
}

pub(crate) struct Download {
    /// Sorted by student.
    pub(crate) hand_ins: Vec<HandIn>,
    _unpacked: ScratchFolder,
}

/// What one student sent.
#[derive(Default)]
struct Sent {
    name: String,
    is_late: Option<bool>,
    /// By the name that the student gave it: its version or upload number, and where it is.
    files: BTreeMap<String, (u64, PathBuf)>,
}

/// A file's name, as one of the systems makes it.
#[derive(Debug, PartialEq)]
struct Label<'a> {
    student: &'a str,
    name: &'a str,
    is_late: Option<bool>,
    number: u64,
    file: String,
}

impl Download {
    /// The error does not repeat the path.
    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let scratch = ScratchFolder::new().map_err(|error| CheckError::from(error).to_string())?;
        let mut unpacker = Unpacker::for_class();
        let mut folder = path.to_owned();
        if !fs::metadata(path).map_err(|error| plain_cause(&error))?.is_dir() {
            folder = scratch.path().join("download");
            unpacker.unpack(path, &folder)?;
        }
        let mut entries = entries_of(&folder)?;
        if let [only] = &entries[..]
            && only.is_dir()
            && !is_one_students(only)
        {
            entries = entries_of(only)?;
        }
        let senders = match entries.iter().find(|entry| entry.ends_with(GRADESCOPE_LIST)) {
            Some(list) => from_gradescope(list, &entries)?,
            None => from_file_names(&entries),
        };
        if senders.is_empty() {
            return Err("it holds no submission".to_owned());
        }
        let hand_in = |(number, (student, sent)): (usize, (String, Sent))| {
            let is_theirs = |path: &Path| sent.files.values().any(|(_, own)| path.starts_with(own));
            let left_out = unpacker.left_out.iter().find(|(path, _)| is_theirs(path)).map(|(_, reason)| reason.clone());
            let code = code_in(&sent, &scratch.path().join(number.to_string()))
                .map_err(|reason| printable(&left_out.unwrap_or(reason)));
            HandIn { student: printable(&student), name: printable(&sent.name), is_late: sent.is_late, code }
        };
        Ok(Self { hand_ins: senders.into_iter().enumerate().map(hand_in).collect(), _unpacked: scratch })
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Without what macOS and Windows leave in a folder.
fn entries_of(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|error| plain_cause(&error))?,
    };
    let mut entries: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    entries.retain(|entry| {
        !name_of(entry).starts_with('.') && !["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name_of(entry).as_str())
    });
    entries.sort();
    Ok(entries)
}

/// In a class of one, the single folder is that student's, and not one around everything.
fn is_one_students(folder: &Path) -> bool {
    ["GameOfLife.java", "Makefile", "src"].iter().any(|name| folder.join(name).exists())
}

/// `EMAIL_VERSION_FILE`. An email may hold `_`, but its domain does not.
fn autolab(entry: &str) -> Option<Label<'_>> {
    let (student, rest) = entry.split_at(entry.find('@').and_then(|at| Some(at + entry[at..].find('_')?))?);
    let (version, _) = rest[1..].split_once('_')?;
    // The highest version takes the place of all others, whatever their names.
    Some(Label { student, name: "", is_late: None, number: version.parse().ok()?, file: String::new() })
}

/// `NAME_LATE_USERID_FILEID_FILE`, with `text.html` or `link.html` for the last two. Anonymous ids are `anon_ID`.
fn canvas(entry: &str) -> Option<Label<'_>> {
    let words: Vec<&str> = entry.split('_').collect();
    let is_id = |place: usize| words[place].parse::<u64>().is_ok() || words[place - 1] == "anon";
    let is_upload = |place: usize| words[place].parse::<u64>().is_ok() && place + 1 < words.len();
    let is_typed = |place: usize| matches!(words[place..], ["text.html" | "link.html"]);
    let place = (1..words.len() - 1).find(|&place| is_id(place) && (is_upload(place + 1) || is_typed(place + 1)))?;
    let name = &entry[..words[..place].join("_").len()];
    let file = if is_typed(place + 1) { words[place + 1].to_owned() } else { words[place + 2..].join("_") };
    // A second upload of main.c is called main-1.c.
    let (stem, extension) = file.split_at(file.find('.').unwrap_or(file.len()));
    let stem = stem.rsplit_once('-').filter(|(_, copy)| copy.parse::<u8>().is_ok()).map_or(stem, |(first, _)| first);
    Some(Label {
        student: words[place],
        name: if words[place - 1] == "anon" { "" } else { name.trim_end_matches("_LATE") },
        is_late: Some(words[..place].contains(&"LATE")),
        number: words[place + 1].parse().unwrap_or(0),
        file: format!("{stem}{extension}"),
    })
}

fn from_file_names(entries: &[PathBuf]) -> BTreeMap<String, Sent> {
    let mut senders: BTreeMap<String, Sent> = BTreeMap::new();
    for entry in entries {
        let text = name_of(entry);
        let own_name = [".tar.gz", ".tgz", ".tar", ".zip", ".java"].iter().find_map(|end| text.strip_suffix(end));
        let own_name = own_name.filter(|_| entry.is_file()).unwrap_or(&text);
        let plain = Label { student: own_name, name: "", is_late: None, number: 0, file: text.clone() };
        let label = autolab(&text).or_else(|| canvas(&text).filter(|_| entry.is_file())).unwrap_or(plain);
        let sent = senders.entry(label.student.to_owned()).or_default();
        sent.name = label.name.to_owned();
        sent.is_late = sent.is_late.max(label.is_late);
        if sent.files.get(&label.file).is_none_or(|&(number, _)| number < label.number) {
            sent.files.insert(label.file, (label.number, entry.clone()));
        }
    }
    senders
}

fn from_gradescope(list: &Path, entries: &[PathBuf]) -> Result<BTreeMap<String, Sent>, String> {
    #[derive(serde::Deserialize)]
    struct Listed {
        #[serde(rename = ":submitters", default)]
        submitters: Vec<Submitter>,
    }
    #[derive(serde::Deserialize)]
    struct Submitter {
        #[serde(rename = ":name")]
        name: Option<String>,
        #[serde(rename = ":email")]
        email: Option<String>,
    }
    let text = fs::read(list).map_err(|error| format!("{GRADESCOPE_LIST}: {}", plain_cause(&error)))?;
    let mut listed: BTreeMap<String, Listed> =
        serde_norway::from_slice(&text).map_err(|error| format!("{GRADESCOPE_LIST}: {error}"))?;
    for folder in entries.iter().filter(|entry| entry.is_dir()) {
        listed.entry(name_of(folder)).or_insert(Listed { submitters: Vec::new() });
    }
    let mut senders: BTreeMap<String, Sent> = BTreeMap::new();
    for (folder, Listed { mut submitters }) in listed {
        if submitters.is_empty() {
            submitters.push(Submitter { name: None, email: None });
        }
        let number = folder.trim_start_matches("submission_").parse().unwrap_or(0);
        let path = entries.iter().find(|entry| name_of(entry) == folder);
        for Submitter { name, email } in submitters {
            let sent = senders.entry(email.unwrap_or(folder.clone())).or_default();
            sent.name = name.unwrap_or_default();
            if sent.files.get("").is_none_or(|&(earlier, _)| earlier < number) {
                sent.files.extend(path.map(|path| (String::new(), (number, path.clone()))));
            }
        }
    }
    Ok(senders)
}

/// Several files are brought together in `folder`, under the names that the student gave them.
fn code_in(sent: &Sent, folder: &Path) -> Result<Submission, String> {
    let paths: Vec<&PathBuf> = sent.files.values().map(|(_, path)| path).collect();
    let code = match paths[..] {
        [] => Err("the download has none of their files".to_owned()),
        [only] => Submission::find(only).map_err(|reason| reason.replace(&only.join("").display().to_string(), "")),
        _ if paths.iter().any(|path| path.is_dir()) => Err("there are several submissions under this name".to_owned()),
        _ => {
            for (name, (_, path)) in &sent.files {
                let target = folder.join(safe_file_name(name));
                fs::create_dir_all(folder)
                    .and_then(|()| fs::copy(path, target))
                    .map_err(|error| plain_cause(&error))?;
            }
            Submission::find(folder).map_err(|reason| reason.replace(&folder.join("").display().to_string(), ""))
        }
    };
    // Autolab calls a PDF GameOfLife.java too.
    let is_java = |source: String| source.contains("class") && !source.contains('\0');
    match code {
        Ok(Submission::JavaFile(file)) if !Submission::JavaFile(file.clone()).source().is_ok_and(is_java) => {
            Err("the file holds no Java class".to_owned())
        }
        Err(reason) if sent.files.keys().any(|name| !name.is_empty()) => {
            Err(format!("{}: {reason}", sent.files.keys().cloned().collect::<Vec<_>>().join(", ")))
        }
        code => code,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_each_system_writes_them() {
        let read = |entry| {
            let label = autolab(entry).or_else(|| canvas(entry))?;
            Some(format!("{}|{}|{:?}|{}|{}", label.student, label.name, label.is_late, label.number, label.file))
        };
        for (entry, expected) in [
            ("a_1_b@example.edu_10_my_life.tar", Some("a_1_b@example.edu||None|10|")),
            ("aa_bb_101_9001_main_2_3-1.c", Some("101|aa_bb|Some(false)|9001|main_2_3.c")),
            ("aa_LATE_102_9002_life-2.tar.gz", Some("102|aa|Some(true)|9002|life.tar.gz")),
            ("LATE_anon_x7Kq_9003_Makefile-1", Some("x7Kq||Some(true)|9003|Makefile")),
            ("aa_105_text.html", Some("105|aa|Some(false)|0|text.html")),
            ("student_1.java", None),
            ("GameOfLife.java", None),
        ] {
            assert_eq!(read(entry).as_deref(), expected, "{entry}");
        }
    }
}
