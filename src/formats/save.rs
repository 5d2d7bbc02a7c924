//! Safe saving: write beside the target, flush to disk, then rename over it.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::error::SaveError;

const MAX_LINKS: usize = 40;

/// Whatever stops this, even a kill, `path` holds either all of its old content or all of the new.
pub(crate) fn save_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), SaveError> {
    replace(path, write).map_err(|cause| SaveError { name: path.display().to_string(), cause })
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let write_to = |file: &fs::File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out)?;
        out.flush()
    };
    let existing = fs::metadata(path).ok();
    if let Some(existing) = &existing {
        if existing.is_dir() {
            return Err(io::Error::other("this is a folder, not a file"));
        }
        if existing.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        // Renaming needs no right to the old file, so ask for that right first.
        let file = OpenOptions::new().write(true).open(path)?;
        if !existing.is_file() {
            // A device or a pipe must be written to, not replaced.
            return write_to(&file);
        }
    }

    let target = behind_links(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opening it ourselves gives a new file the usual permissions instead of private ones.
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let temporary = tempfile::Builder::new().prefix(".life-").suffix(".tmp").make_in(folder, create)?;
    if let Some(existing) = existing {
        keep_owner(temporary.as_file(), &existing);
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    write_to(temporary.as_file())?;
    temporary.as_file().sync_all()?;
    temporary.persist(target)?;
    Ok(())
}

/// Only an administrator may give a file away, so failing here is normal.
#[cfg(unix)]
fn keep_owner(file: &fs::File, existing: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ =
        fchown(file, Some(existing.uid()), Some(existing.gid())).or_else(|_| fchown(file, None, Some(existing.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_file: &fs::File, _existing: &fs::Metadata) {}

/// The file that a chain of symbolic links ends at, whether or not it exists yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save_text(path: &Path, text: &str) -> Result<(), SaveError> {
        save_with(path, |out| out.write_all(text.as_bytes()))
    }

    #[test]
    fn a_failure_in_mid_save_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("grid.txt");
        fs::write(&path, "old").unwrap();
        let error = save_with(&path, |out| {
            out.write_all(&[b'x'; 200_000])?;
            assert_eq!(fs::read_to_string(&path)?, "old", "a kill at this point would lose the file");
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(error.unwrap_err().to_string().ends_with("grid.txt: not saved: no storage space"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_read_only_file_and_a_folder_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("grid.txt");
        fs::write(&path, "old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(save_text(&path, "new").unwrap_err().to_string().contains("read-only"));
        assert!(save_text(folder.path(), "new").unwrap_err().to_string().contains("folder"));
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (link, real) = (folder.path().join("link"), folder.path().join("real"));
        symlink("real", &link).unwrap();
        save_text(&link, "first").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        save_text(&link, "second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "second");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
