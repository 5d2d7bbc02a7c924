//! The remembered theme, window size, folder and recent files.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::formats::save_with;

const FILE_NAME: &str = "settings.json";
/// Raise this only with a migration, and a test that opens a file of each earlier version.
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;
const RECENT_FILES: usize = 8;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) theme: Theme,
    /// Whether changes show at once, with no fading or sliding.
    pub(crate) no_motion: bool,
    /// Width and height in points, when it is not maximized.
    pub(crate) window_size: Option<[f32; 2]>,
    pub(crate) is_maximized: bool,
    pub(crate) folder: Option<PathBuf>,
    /// The student's code that was last attached. It is only ever offered.
    pub(crate) code: Option<PathBuf>,
    /// Latest first.
    pub(crate) recent_files: Vec<PathBuf>,
    /// What a newer release added, which is written back as it was read.
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    settings: Settings,
}

impl Settings {
    /// Missing or damaged settings give the defaults.
    pub(crate) fn load(folder: &Path) -> Self {
        let stored = read_json(folder).and_then(|json| Stored::deserialize(json).ok());
        let mut settings = stored.map(|stored| stored.settings).unwrap_or_default();
        settings.window_size.take_if(|size| !size.iter().all(|side| (100.0..=16_000.0).contains(side)));
        settings.recent_files.truncate(RECENT_FILES);
        settings
    }

    /// Leaves a newer release's file alone, since writing it in this version's form would lose some of it.
    pub(crate) fn save(&self, folder: &Path) -> anyhow::Result<()> {
        let version = read_json(folder).and_then(|json| json["version"].as_f64());
        anyhow::ensure!(version.is_none_or(|version| version <= VERSION.into()), "the settings are a newer release's");
        fs::create_dir_all(folder)?;
        let stored = Stored { version: VERSION, settings: self.clone() };
        Ok(save_with(&folder.join(FILE_NAME), |out| Ok(serde_json::to_writer_pretty(out, &stored)?))?)
    }

    pub(crate) fn remember_folder_of(&mut self, file: &Path) {
        self.folder = storable(file).and_then(|file| file.parent().map(Path::to_owned)).or(self.folder.take());
    }

    pub(crate) fn remember_code(&mut self, path: &Path) {
        self.code = storable(path);
    }

    pub(crate) fn remember_file(&mut self, file: &Path) {
        self.remember_folder_of(file);
        if let Some(file) = storable(file) {
            self.recent_files.retain(|recent| *recent != file);
            self.recent_files.insert(0, file);
            self.recent_files.truncate(RECENT_FILES);
        }
    }
}

fn read_json(folder: &Path) -> Option<Value> {
    let mut text = String::new();
    fs::File::open(folder.join(FILE_NAME)).ok()?.take(MAX_BYTES).read_to_string(&mut text).ok()?;
    serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()
}

/// JSON holds only Unicode.
fn storable(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loaded(text: &str) -> Settings {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), text).unwrap();
        Settings::load(folder.path())
    }

    #[test]
    fn version_1_opens_whole() {
        let expected = Settings {
            theme: Theme::Dark,
            window_size: Some([900.0, 650.0]),
            folder: Some("/course".into()),
            recent_files: vec!["/course/grid3.txt".into()],
            ..Settings::default()
        };
        assert_eq!(loaded(include_str!("../../tests/saved/v1/settings.json")), expected);
    }

    #[test]
    fn what_a_newer_release_saved_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let after_a_run = |text: &str| {
            fs::write(folder.path().join(FILE_NAME), text).unwrap();
            let _ = Settings { theme: Theme::Light, ..Settings::load(folder.path()) }.save(folder.path());
            fs::read_to_string(folder.path().join(FILE_NAME)).unwrap()
        };
        for newer in [r#"{"version": 2, "theme": "dark"}"#, r#"{"version": 2, "theme": {"day": "sepia"}}"#] {
            assert_eq!(after_a_run(newer), newer);
        }
        let rewritten = after_a_run(r#"{"version": 1, "sound": false}"#);
        assert!(rewritten.contains(r#""sound": false"#) && rewritten.contains("light"), "{rewritten}");
    }

    #[test]
    fn damaged_settings_fall_back_to_the_defaults() {
        for text in [
            "",
            "{\"version\": 1, \"theme\": \"da",
            "[]",
            "{\"version\": 1, \"theme\": 7}",
            "{\"version\": 1, \"window_size\": [-5, 1e30]}",
        ] {
            assert_eq!(loaded(text), Settings::default(), "{text}");
        }
    }

    #[test]
    fn recent_files_are_latest_first_without_repeats() {
        let folder = tempfile::tempdir().unwrap();
        let file = |index: usize| folder.path().join(index.to_string());
        let mut settings = Settings::default();
        for index in (0..10).chain([5]) {
            settings.remember_file(&file(index));
        }
        assert_eq!(settings.recent_files, [5, 9, 8, 7, 6, 4, 3, 2].map(file));
        settings.save(folder.path()).unwrap();
        assert_eq!(Settings::load(folder.path()), settings);
    }
}
