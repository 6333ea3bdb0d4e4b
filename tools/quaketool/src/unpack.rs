//! Writes files whose names come from an archive, and nothing outside the chosen folder.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use quake_formats::file_name;

use crate::{output, terminal};

/// Refuses an archive whose entries share their bytes so much that going through them all would take far too long.
pub fn check_expansion(sizes: impl Iterator<Item = u64>, archive_length: u64) -> Result<()> {
    let (total, limit) = (sizes.sum::<u64>(), 16 * archive_length + (64 << 20));
    ensure!(total <= limit, "the entries overlap and come to {total} bytes, over the limit of {limit}");
    Ok(())
}

/// A lump's name as one step of a path, with `%XX` for each byte that could mean something else there.
pub fn escape_name(name: &[u8]) -> String {
    let reserved: &[u8] = if cfg!(windows) { b"/\\%<>:\"|?*" } else { b"/\\%" };
    let escape = |(index, &byte): (usize, &u8)| match byte {
        b'.' if index == 0 => "%2E".into(),
        b'~' if name[index + 1..].iter().all(u8::is_ascii_digit) => "%7E".into(),
        b' '..=b'~' if !reserved.contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    name.iter().enumerate().map(escape).collect()
}

/// The name that [`escape_name`] and [`Distinct`] were given.
pub fn unescape_name(escaped: &str) -> Vec<u8> {
    let unnumbered = escaped.rsplit_once('~').filter(|(_, number)| number.bytes().all(|byte| byte.is_ascii_digit()));
    percent_encoding::percent_decode_str(unnumbered.map_or(escaped, |(name, _)| name)).collect()
}

/// Tells apart names that repeat, in any letter case, by `~2`, `~3` and so on. An empty name becomes `~1`.
#[derive(Default)]
pub struct Distinct(HashMap<String, usize>);

impl Distinct {
    pub fn file_name(&mut self, name: &str, extension: &str) -> String {
        let uses = self.0.entry(name.to_ascii_lowercase()).or_default();
        *uses += 1;
        match *uses {
            1 if !name.is_empty() && !name.ends_with('/') => format!("{name}.{extension}"),
            uses => format!("{name}~{uses}.{extension}"),
        }
    }
}

/// A folder being filled. A file that cannot be written does not stop the others.
pub struct Unpacker<'a> {
    folder: &'a Path,
    written: HashSet<PathBuf>,
    failures: usize,
}

impl<'a> Unpacker<'a> {
    pub fn new(folder: &'a Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        Ok(Self { folder, written: HashSet::new(), failures: 0 })
    }

    /// Writes one file. Of several with one name the first is kept, which is the one that engines read.
    pub fn add(&mut self, name: &[u8], fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) {
        let written = self.path_of(name).and_then(|path| {
            if !self.written.contains(&path) {
                output::replace(&path, fill)?;
                self.written.insert(path);
            }
            Ok(())
        });
        if let Err(error) = written {
            terminal::warn(error.context(format!("skipped {}", terminal::printable(name))));
            self.failures += 1;
        }
    }

    /// Like [`Self::add`], for contents that are already made, or could not be.
    pub fn add_bytes(&mut self, name: &[u8], bytes: Result<impl AsRef<[u8]>>) {
        self.add(name, |file| Ok(file.write_all(bytes?.as_ref())?));
    }

    fn path_of(&self, name: &[u8]) -> Result<PathBuf> {
        let steps = file_name::components(name).context("the name leads out of the folder")?;
        ensure!(!steps.is_empty(), "the name is empty");
        let mut path = self.folder.to_path_buf();
        for (depth, step) in steps.into_iter().map(os_string).enumerate() {
            ensure!(depth == 0 || !path.is_symlink(), "{} is a link", path.display());
            // On Windows a step such as `C:` would start the path anew.
            ensure!(Path::new(&step).components().eq([Component::Normal(&step)]), "the name leads out of the folder");
            path.push(step);
        }
        Ok(path)
    }

    /// Says what was written, and fails if anything was not.
    pub fn finish(self) -> Result<()> {
        terminal::say!("wrote {} files to {}", self.written.len(), terminal::path(self.folder))?;
        if self.failures > 0 {
            bail!("{} files could not be written", self.failures);
        }
        Ok(())
    }
}

fn os_string(bytes: &[u8]) -> OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes.into());
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
