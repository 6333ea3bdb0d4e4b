//! Names of files inside a game, which people and tools spell in many ways.

use alloc::vec::Vec;

/// The folders and the file in a name. Both slashes separate, `.` and empty steps are dropped, and `..` steps back.
/// `None` if the name climbs above its root.
pub fn components(name: &[u8]) -> Option<Vec<&[u8]>> {
    let mut kept = Vec::new();
    for step in name.split(|byte| matches!(byte, b'/' | b'\\')) {
        match step {
            b"" | b"." => {}
            b".." => _ = kept.pop()?,
            _ => kept.push(step),
        }
    }
    Some(kept)
}

/// The spelling that all spellings of a name share: its [`components`] in lower case, joined by `/`.
///
/// ```
/// assert_eq!(quake_formats::file_name::canonical(br".\Maps\\E1M1.BSP").unwrap(), b"maps/e1m1.bsp");
/// ```
pub fn canonical(name: &[u8]) -> Option<Vec<u8>> {
    let mut joined = components(name)?.join(&b'/');
    joined.make_ascii_lowercase();
    Some(joined)
}
