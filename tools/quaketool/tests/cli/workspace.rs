//! A temporary folder to run quaketool in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

pub struct Workspace(TempDir);

impl Workspace {
    /// A folder with the built-in level's files in `id1/PAK0.PAK`.
    pub fn new() -> Self {
        let workspace = Self(TempDir::new().unwrap());
        workspace.write("id1/PAK0.PAK", quake_formats::pak::write(quake_sample::FILES).unwrap());
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Runs a command line whose arguments have no spaces.
    pub fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quaketool"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap()
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Both streams of a command that must fail cleanly.
    #[track_caller]
    pub fn fails(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(1), "{text}");
        text
    }
}
