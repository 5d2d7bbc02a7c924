//! Starts the programs of a JDK, and says what to install if there is none.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::find_jdk::{Places, program};
use crate::check::{CheckError, Result};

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

/// Java adds what these hold to its options. They are set for other work, and may stop it or override our limits.
const OUTSIDE_OPTIONS: [&str; 4] = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"];

pub(super) struct Jdk {
    /// Where `javac` and `java` are.
    folder: PathBuf,
}

impl Jdk {
    pub(super) fn find() -> Result<Self> {
        match Places::of_this_machine().find_jdk() {
            Ok(folder) => Ok(Self { folder: std::path::absolute(folder)? }),
            Err(reason) => Err(CheckError::Trouble(format!("{reason}. {ADVICE}"))),
        }
    }

    fn command(&self, name: &str, scratch: &Path) -> Command {
        let mut command = Command::new(program(&self.folder, name));
        command.current_dir(scratch);
        for variable in OUTSIDE_OPTIONS {
            command.env_remove(variable);
        }
        // Under a locale that is only ASCII, Java loses its way in a folder whose path has an accent.
        command.env("LC_ALL", "C.UTF-8");
        command
    }

    /// Every path given to it is relative, since some JDKs stumble on accents in a path.
    pub(super) fn compiler(&self, scratch: &Path) -> Command {
        let mut javac = self.command("javac", scratch);
        javac.args(OPTIONS.map(|option| format!("-J{option}")));
        javac.args(["-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-cp", "classes", "-d", "classes"]);
        // Joining strings the old way spares every run the time that the new way takes to start.
        javac.arg("-XDstringConcat=inline");
        javac
    }

    pub(super) fn copy_compiler(&self, scratch: &Path) -> Command {
        let mut java = self.command("java", scratch);
        java.args(OPTIONS).args(["-Xmx512m", "-Xss16m", "-cp", "classes", "lifedriver.CopyCompiler"]);
        java
    }

    pub(super) fn harness(&self, scratch: &Path, heap_mib: u64, arguments: &[&str]) -> Command {
        let mut java = self.command("java", scratch);
        // An exception that is thrown often must keep its line.
        java.args(OPTIONS).args([&format!("-Xmx{heap_mib}m"), "-XX:-OmitStackTraceInFastThrow"]);
        // Fresh memory is slow to touch, and nearly all that a trial makes is garbage by the next.
        java.arg("-Xmn8m");
        // A method with hundreds of switches is larger than Java compiles unasked.
        java.arg("-XX:-DontCompileHugeMethods");
        java.args(["-Djava.awt.headless=true", "-cp", CLASSES, "lifedriver.Harness"]).args(arguments);
        java
    }
}

/// For a JDK that is there but does not run.
pub(super) fn unusable(reason: impl ToString) -> CheckError {
    let reason = reason.to_string();
    let start: Vec<&str> = reason.lines().map(str::trim).filter(|line| !line.is_empty()).take(2).collect();
    CheckError::Trouble(format!("Java did not run ({}). {ADVICE}", start.join(" ")))
}
