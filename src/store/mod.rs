//! What the window keeps between runs.

pub(crate) mod recovery;
pub(crate) mod settings;

/// Where it is kept, if the system has a place for that.
pub(crate) fn default_folder() -> Option<std::path::PathBuf> {
    dirs::config_local_dir().map(|folder| folder.join("life-driver"))
}
