//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Writes `bytes` to a file that the user named: see [`write_with`].
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Fills a file that the user named, making its folder if need be. On failure what was there before is untouched.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let written = match fs::metadata(path) {
        // A device or a pipe, such as /dev/stdout, must not be replaced.
        Ok(existing) if !existing.is_file() => {
            File::create(path).map_err(Into::into).and_then(|file| buffer(&file, fill))
        }
        Ok(_) => fs::canonicalize(path).map_err(Into::into).and_then(|target| replace(&target, fill)),
        Err(_) => replace(path, fill),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Fills a temporary file and renames it to `path`. A link at `path` is replaced, not followed.
pub fn replace(path: &Path, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened as any new file is, since a temporary file's own default is to be private.
    let temporary = tempfile::Builder::new().prefix(".quaketool-").make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file) {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    buffer(temporary.as_file(), fill)?;
    temporary.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

fn buffer(file: &File, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let mut buffered = BufWriter::with_capacity(1 << 16, file);
    fill(&mut buffered)?;
    Ok(buffered.flush()?)
}

/// Whether both paths lead to one file that exists.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    fs::canonicalize(first).is_ok_and(|first| fs::canonicalize(second).is_ok_and(|second| first == second))
}
