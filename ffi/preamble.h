/* libquake: Quake's formats, collision, movement, mixer and software renderer.
 * SPDX-License-Identifier: GPL-2.0-or-later
 *
 * Written by cbindgen from ffi/src: run ffi/write-header.sh after a change there.
 *
 * Rules for every function, unless its own comment says otherwise:
 *
 * - Names are quake_<type>_<verb>. The receiver comes first, then inputs, then outputs.
 * - A function that can fail returns a QuakeStatus, and writes its outputs only on success. Where the cause needs
 *   words, the last argument is a QuakeError, which may be NULL. No panic or exception leaves the library.
 * - Pointers are borrowed for the call alone. They must not be NULL, but an array of no elements may be.
 *   File bytes need no alignment and are never written to.
 * - A handle comes from a _new or _load function and is the caller's until its _free function, which accepts NULL.
 * - A handle passed as const may be used by any number of threads at once; otherwise by one at a time.
 * - A descriptor (a struct that starts with `size`) comes from its _default() function. Later versions put
 *   new fields in its `reserved` room, so a program that was linked earlier gets their defaults.
 * - Flags are integers: zero is false. Lengths are in Quake units, angles in degrees (pitch, yaw, roll), times in
 *   seconds.
 * - The library has no global state, opens no file and starts no thread.
 */
