#!/bin/sh
# Writes include/quake.h, or the file named, from the sources of this crate. Needs cbindgen.
set -eu
ffi=$(dirname "$0")
body=$(cbindgen --quiet --config "$ffi/cbindgen.toml" "$ffi/src/lib.rs")
printf '%s\n\n%s\n' "$(cat "$ffi/preamble.h")" "$body" >"${1:-$ffi/../include/quake.h}"
