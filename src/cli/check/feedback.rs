//! `--feedback`: the folder of pages. It replaces only files that it wrote before, and a later download adds to it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use crate::check::intake::{HandIn, safe_file_name};
use crate::check::render::{Grade, Gradebook, Overview, Points, Row, page};
use crate::cli::stderr::note;
use crate::formats::{plain_cause, save_with};
use crate::lesson::mistakes;

/// Lists the files that are ours, one on a line.
const LIST: &str = ".life-feedback";
/// What `index.html` is made from.
const OVERVIEW: &str = ".life-overview.json";
const LESSON: &str = "mistakes.md";

pub(super) struct Feedback {
    folder: PathBuf,
    ours: BTreeSet<String>,
    /// It is locked while this run lasts.
    list: File,
    overview: Overview,
    /// Whether it has pages about students who are not in this download.
    has_others: bool,
    /// The file of each student's page.
    pages: HashMap<String, String>,
}

impl Feedback {
    /// Fails before any code has run, if a page would replace somebody's file.
    pub(super) fn open(folder: &Path, hand_ins: &[HandIn]) -> Result<Self> {
        let failed = |error| anyhow!("{}: {}", folder.display(), plain_cause(&error));
        if !folder.join(LIST).try_exists().map_err(failed)? {
            refuse_to_replace(folder, "index.html", &BTreeSet::new())?;
        }
        fs::create_dir_all(folder.join("students")).map_err(failed)?;
        let mut list = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(folder.join(LIST))
            .map_err(failed)?;
        super::lock(&list, folder)?;
        let mut names = String::new();
        list.read_to_string(&mut names).map_err(failed)?;
        let ours = names.lines().map(str::to_owned).collect();
        let overview: Overview = match fs::read(folder.join(OVERVIEW)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Overview::default(),
            // The grades fill one that makes no sense again.
            bytes => serde_json::from_slice(&bytes.map_err(failed)?).unwrap_or_default(),
        };

        let mut pages: HashMap<String, String> =
            overview.pages().map(|(student, page)| (student.to_owned(), page.to_owned())).collect();
        // Some systems cannot tell two names apart that differ only in case.
        let mut taken: HashSet<String> = pages.values().map(|page| page.to_lowercase()).collect();
        for HandIn { student, .. } in hand_ins {
            let free = || {
                (1..)
                    .map(|copy| page_name(student, copy))
                    .find(|name| taken.insert(name.to_lowercase()))
                    .unwrap_or_default()
            };
            refuse_to_replace(folder, pages.entry(student.clone()).or_insert_with(free), &ours)?;
        }
        refuse_to_replace(folder, "index.html", &ours)?;
        let has_others = pages.len() > hand_ins.len();
        Ok(Self { folder: folder.to_owned(), ours, list, overview, has_others, pages })
    }

    /// Those of the earlier pages, if there are any.
    pub(super) fn points(&self) -> Option<&Points> {
        self.overview.pages().next().map(|_| &self.overview.points)
    }

    pub(super) fn refuse_other_points(&self, book: &Gradebook) -> Result<()> {
        match book.differences(&self.overview.points).filter(|_| self.has_others) {
            Some(others) => bail!(
                "{}: its pages have other points, {others}. Leave --points out, or name another folder",
                self.folder.display()
            ),
            None => Ok(()),
        }
    }

    pub(super) fn write_page(&mut self, row: &Row) -> Result<()> {
        let name = self.pages[&row.hand_in.student].clone();
        self.overview.add(row, &name);
        self.write(&name, &page::of_student(row))
    }

    /// Makes the overview agree with the saved grades.
    pub(super) fn follow(&mut self, grades: &[Grade], book: &Gradebook) {
        let taken: HashSet<&String> = self.pages.values().collect();
        for grade in grades {
            // An earlier release wrote pages, but saved no overview.
            let page =
                Some(page_name(&grade.student, 1)).filter(|page| self.ours.contains(page) && !taken.contains(page));
            self.overview.follow(grade, book, page);
        }
    }

    pub(super) fn write_overview(&mut self, book: &Gradebook, unchecked: usize) -> Result<()> {
        self.overview.points = book.points.clone();
        let lesson_written = self.write_lesson();
        save_with(&self.folder.join(OVERVIEW), |out| Ok(serde_json::to_writer(out, &self.overview)?))?;
        let files = self.overview.files(unchecked);
        for (name, content) in &files {
            self.write(name, content)?;
        }
        let is_stale =
            |name: &String| name.starts_with("grid-mistake-") && files.iter().all(|(other, _)| other != name);
        self.remove(is_stale).map_err(|error| anyhow!("{}: {}", self.folder.display(), plain_cause(&error)))?;
        lesson_written
    }

    /// A lesson is there to be edited, so one that is not as we left it stays, and the new one goes beside it.
    fn write_lesson(&mut self) -> Result<()> {
        let lesson = mistakes::lesson(&self.overview.common_mistakes(), self.overview.class_size());
        let is_free = |path: &Path| match path.symlink_metadata() {
            Ok(about) => {
                about.is_file()
                    && fs::read(path)
                        .is_ok_and(|old| old == self.overview.lesson.as_bytes() || old == lesson.as_bytes())
            }
            Err(_) => true,
        };
        let (mut path, mut copy) = (self.folder.join(LESSON), 1);
        while !is_free(&path) {
            copy += 1;
            path.set_file_name(format!("mistakes-{copy}.md"));
        }
        save_with(&path, |out| out.write_all(lesson.as_bytes()))?;
        if copy > 1 {
            note(&format!("{LESSON} was changed by hand, and stays. The new lesson is {}.", path.display()));
        }
        self.overview.lesson = lesson;
        Ok(())
    }

    fn remove(&mut self, is_stale: impl Fn(&String) -> bool) -> io::Result<()> {
        for name in self.ours.extract_if(.., |name| is_stale(name)) {
            match fs::remove_file(self.folder.join(safe_file_name(&name))) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                Ok(()) | Err(_) => {}
            }
        }
        let names: String = self.ours.iter().map(|name| format!("{name}\n")).collect();
        self.list.rewind()?;
        self.list.write_all(names.as_bytes())?;
        self.list.set_len(names.len() as u64)
    }

    fn write(&mut self, name: &str, content: &str) -> Result<()> {
        refuse_to_replace(&self.folder, name, &self.ours)?;
        if self.ours.insert(name.to_owned()) {
            let listed = self.list.write_all(format!("{name}\n").as_bytes());
            listed.map_err(|error| anyhow!("{}: {}", self.folder.display(), plain_cause(&error)))?;
        }
        Ok(save_with(&self.folder.join(name), |out| out.write_all(content.as_bytes()))?)
    }
}

fn page_name(student: &str, copy: usize) -> String {
    let student: String = safe_file_name(student).chars().take(60).collect();
    if copy == 1 { format!("students/{student}.html") } else { format!("students/{student}-{copy}.html") }
}

fn refuse_to_replace(folder: &Path, name: &str, ours: &BTreeSet<String>) -> Result<()> {
    let path = folder.join(name);
    let is_absent = path.symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
    if !ours.contains(name) && !is_absent {
        bail!("{} is there already, and --feedback did not write it. Move it, or name another folder", path.display());
    }
    Ok(())
}
