//! Starts the programs of a JDK, and says what to install if there is none.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::compiler::CLASSES;
use super::find_jdk::{Places, program, version};
use super::our_classes::COMPILER;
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

#[derive(Clone)]
pub(super) struct Jdk {
    /// Where `javac` and `java` are.
    folder: PathBuf,
    /// From version 11 on, `java` runs a source file, which spares a start of `javac`.
    pub(super) runs_sources: bool,
}

impl Jdk {
    pub(super) fn find() -> Result<Self> {
        match Places::of_this_machine().find_jdk() {
            Ok(folder) => {
                let runs_sources = version(&folder).first().is_some_and(|&major| major >= 11);
                Ok(Self { folder: std::path::absolute(folder)?, runs_sources })
            }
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
    pub(super) fn javac(&self, scratch: &Path, file: &str) -> Command {
        let mut javac = self.command("javac", scratch);
        javac.args(OPTIONS.map(|option| format!("-J{option}")));
        javac.args(["-nowarn", "-proc:none", "-XDstringConcat=inline", "-cp", CLASSES, "-d", CLASSES, file]);
        javac
    }

    pub(super) fn resident_compiler(&self, scratch: &Path) -> Command {
        let mut java = self.command("java", scratch);
        java.args(OPTIONS).args(["-Xmx512m", "-Xms64m", "-Xmn32m", "-Xss16m", "-cp", CLASSES]);
        java.arg(if self.runs_sources { COMPILER.0 } else { "lifedriver.ResidentCompiler" });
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
