//! The `life` command, run as a user runs it.

mod checking;
mod lessons;
mod mistakes;
mod results;

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

const DEFAULT_GRID: &str = include_str!("../../grids/grid-default.txt");

/// A scratch folder to run the command in.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    fn pipe(&self, input: &str, arguments: &str) -> Run {
        self.finish(cargo_bin_cmd!("life").args(arguments.split_whitespace()).write_stdin(input))
    }

    fn finish(&self, command: &mut assert_cmd::Command) -> Run {
        let output = command.current_dir(self.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The output of a run that succeeds without a word on standard error.
    fn out(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.status, run.err.as_str()), (0, ""), "life {arguments}");
        run.out
    }
}
