//! Finds a JDK, and says what to install if there is none.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::check::student::Halt;

const ADVICE: &str = "Install a JDK, version 8 or later, such as Temurin from adoptium.net (on Debian or Ubuntu: \
                      sudo apt install default-jdk). If you have one, set JAVA_HOME to its folder";

/// These make a short run start quickly, and keep the JVM's messages in English and UTF-8.
const OPTIONS: [&str; 8] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];

pub(super) struct Jdk {
    /// Where `javac` and `java` are.
    folder: PathBuf,
}

fn program(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension(env::consts::EXE_EXTENSION)
}

/// Where installers put a JDK on a Mac. `~` is the user's folder.
const MAC_HOMES: [&str; 5] = [
    "/Library/Java/JavaVirtualMachines/*/Contents/Home",
    "~/Library/Java/JavaVirtualMachines/*/Contents/Home",
    "/opt/homebrew/opt/openjdk*",
    "/usr/local/opt/openjdk*",
    "~/.sdkman/candidates/java/current",
];

/// An app that the Finder starts has no shell's `PATH`, and `/usr/bin/javac` is there even with no JDK behind it.
fn for_mac(mut folders: Vec<PathBuf>, root: &Path, user: &Path) -> Vec<PathBuf> {
    folders.retain(|folder| *folder != root.join("usr/bin"));
    for home in MAC_HOMES {
        let (start, rest) = home.strip_prefix("~/").map_or((root, &home[1..]), |rest| (user, rest));
        let pattern = Path::new(&glob::Pattern::escape(&start.to_string_lossy())).join(rest).join("bin");
        let found: Vec<PathBuf> = glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten().collect();
        // The newest mostly has the last name.
        folders.extend(found.into_iter().rev());
    }
    folders
}

impl Jdk {
    pub(super) fn find() -> Result<Self, Halt> {
        let home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty()).map(|home| Path::new(&home).join("bin"));
        let path = env::var_os("PATH").unwrap_or_default();
        let mut folders: Vec<PathBuf> = home.into_iter().chain(env::split_paths(&path)).collect();
        if cfg!(target_os = "macos") {
            folders = for_mac(folders, Path::new("/"), &env::home_dir().unwrap_or_default());
        }
        Self::first_in(&folders)
    }

    fn first_in(folders: &[PathBuf]) -> Result<Self, Halt> {
        for folder in folders {
            // A javac that is linked from elsewhere has its java there.
            let linked =
                program(folder, "javac").canonicalize().ok().and_then(|javac| Some(javac.parent()?.to_owned()));
            for folder in [Some(folder.clone()), linked].into_iter().flatten() {
                if program(&folder, "javac").is_file() && program(&folder, "java").is_file() {
                    return Ok(Self { folder: std::path::absolute(folder)? });
                }
            }
        }
        Err(Halt::Trouble(if folders.iter().any(|folder| program(folder, "java").is_file()) {
            format!("the Java here is only a runtime (JRE), with no compiler (javac). {ADVICE}")
        } else {
            format!("no JDK was found through JAVA_HOME or PATH. {ADVICE}")
        }))
    }

    /// Every path given to it is relative, since some JDKs stumble on accents in a path.
    pub(super) fn compiler(&self, scratch: &Path) -> Command {
        let mut javac = Command::new(program(&self.folder, "javac"));
        javac.current_dir(scratch).args(OPTIONS.map(|option| format!("-J{option}")));
        javac.args(["-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-cp", "classes", "-d", "classes"]);
        // Joining strings the old way spares every run the time that the new way takes to start.
        javac.arg("-XDstringConcat=inline");
        javac
    }

    pub(super) fn harness(&self, scratch: &Path, is_careful: bool) -> Command {
        let mut java = Command::new(program(&self.folder, "java"));
        // An exception that is thrown often must keep its line.
        java.current_dir(scratch).args(OPTIONS).args(["-Xmx256m", "-XX:-OmitStackTraceInFastThrow"]);
        java.args(["-Djava.awt.headless=true", "-cp", "classes", "lifedriver.Harness"]);
        java.args(is_careful.then_some("careful"));
        java
    }
}

/// For a JDK that is there but does not run.
pub(super) fn unusable(reason: impl ToString) -> Halt {
    let reason = reason.to_string();
    let start: Vec<&str> = reason.lines().map(str::trim).filter(|line| !line.is_empty()).take(2).collect();
    Halt::Trouble(format!("Java did not run ({}). {ADVICE}", start.join(" ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_mac_the_stand_in_is_passed_over_and_installed_jdks_are_found_without_a_path() {
        let root = tempfile::tempdir().unwrap();
        let install = |folder: &str| {
            let folder = root.path().join(folder);
            std::fs::create_dir_all(&folder).unwrap();
            for name in ["java", "javac"] {
                std::fs::write(program(&folder, name), "").unwrap();
            }
            folder
        };
        let finders_path = vec![install("usr/bin")];
        let find = || Jdk::first_in(&for_mac(finders_path.clone(), root.path(), &root.path().join("Users/a [b]")));
        assert!(matches!(find(), Err(Halt::Trouble(words)) if words.contains("no JDK was found")));
        for folder in [
            "opt/homebrew/opt/openjdk@17/bin",
            "Users/a [b]/Library/Java/JavaVirtualMachines/corretto-17/Contents/Home/bin",
            "Library/Java/JavaVirtualMachines/temurin-17.jdk/Contents/Home/bin",
            "Library/Java/JavaVirtualMachines/temurin-21.jdk/Contents/Home/bin",
        ] {
            let folder = install(folder);
            assert_eq!(find().ok().map(|jdk| jdk.folder), Some(folder));
        }
    }
}
