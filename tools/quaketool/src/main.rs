//! Inspects, converts and draws Quake's files.

fn main() {}
