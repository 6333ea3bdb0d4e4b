//! Looks into one folder without regard to letter case.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::vec::Vec;
use std::{io, vec};

use crate::file_name;

/// The regular file with this name under `folder`.
pub(super) fn find_file(folder: &Path, name: &[u8]) -> Option<PathBuf> {
    // Each step keeps every spelling, since `Maps` and `maps` can both exist. Links can make those grow without end.
    const MAX_SPELLINGS: usize = 16;
    let mut paths = vec![folder.to_path_buf()];
    for step in file_name::components(name)? {
        paths = paths.iter().flat_map(|path| children_named(path, step)).take(MAX_SPELLINGS).collect();
    }
    paths.into_iter().find(|path| path.is_file())
}

/// What `folder` holds under this name in any letter case, the exact spelling first.
pub(super) fn children_named(folder: &Path, name: &[u8]) -> Vec<PathBuf> {
    let children = folder.read_dir().into_iter().flatten().flatten().map(|child| child.file_name());
    let mut names: Vec<_> = children.filter(|child| child.as_encoded_bytes().eq_ignore_ascii_case(name)).collect();
    names.sort_by_cached_key(|child| (child.as_encoded_bytes() != name, Reverse(child.clone())));
    names.into_iter().map(|child| folder.join(child)).collect()
}

/// The archives in `folder`, in the order of search: those called `pakN.pak`, and the rest.
pub(super) fn archives(folder: &Path) -> io::Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let mut archives = Vec::new();
    for child in folder.read_dir()? {
        let child = child?;
        let name = child.file_name().to_string_lossy().to_ascii_lowercase();
        // macOS leaves `._pak0.pak` beside `pak0.pak` on other systems' disks.
        if let Some(stem) = name.strip_suffix(".pak").filter(|stem| !stem.starts_with('.') && child.path().is_file()) {
            let number = stem.strip_prefix("pak").and_then(|digits| digits.parse::<u32>().ok());
            archives.push((number, name, child.path()));
        }
    }
    archives.sort();
    let others = archives.partition_point(|(number, ..)| number.is_none());
    let mut paths: Vec<_> = archives.into_iter().rev().map(|(.., path)| path).collect();
    let others = paths.split_off(paths.len() - others);
    Ok((paths, others))
}
