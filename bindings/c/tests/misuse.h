/* What the wrappers from tools/misuse are made of. */
#ifndef MISUSE_H
#define MISUSE_H

#include <string.h>

#include "check.h"

/* The misuses that come before one real call. */
typedef struct Trial {
    int expectations;
    /* The last that was not met, or NULL. */
    const char *unmet;
} Trial;

#define EXPECT(condition) (trial.expectations++, trial.unmet = (condition) ? trial.unmet : #condition)

#define REMEMBER(output)                               \
    unsigned char old_##output[sizeof *output] = {0}; \
    if (output) memcpy(old_##output, output, sizeof *output)

#define EXPECT_UNCHANGED(output) EXPECT(!output || !memcmp(old_##output, output, sizeof *output))

static inline int is_refusal(QuakeStatus status) {
    return status != QUAKE_OK && status != QUAKE_ERROR_INTERNAL;
}

/* A misuse counts only if the real call succeeds, for otherwise another argument may have been at fault. */
static inline QuakeStatus conclude(const Trial *trial, const char *function, QuakeStatus status) {
    if (status == QUAKE_OK && trial->unmet) {
        fprintf(stderr, "%s: failed: %s\n", function, trial->unmet);
        exit(EXIT_FAILURE);
    }
    if (status == QUAKE_OK && trial->expectations) puts(function);
    return status;
}

#endif
