/* What a host with no operating system defines for a libquake that was built with the `bare-metal` feature.
 * SPDX-License-Identifier: GPL-2.0-or-later
 */
#ifndef QUAKE_HOST_H
#define QUAKE_HOST_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Returns `size` bytes at a multiple of `alignment`, or NULL, which leads to `quake_host_panic`. `size` is never 0,
// and `alignment` is a power of two.
void *quake_host_alloc(size_t size, size_t alignment);

// Takes back what `quake_host_alloc` returned for the same `size` and `alignment`.
void quake_host_free(void *memory, size_t size, size_t alignment);

// Memory ran out, or libquake has a fault. This must not return: halt or restart.
void quake_host_panic(const char *message);

#ifdef __cplusplus
}
#endif

#endif
