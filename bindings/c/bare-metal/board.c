/* A Cortex-M7 with no operating system: QEMU's mps2-an500. newlib reaches files and the console by semihosting. */
#include <malloc.h>

#include "../tests/check.h"
#include "board.h"
#include "quake_host.h"

enum { KIB = 1024, PROMISED_STACK = 32 * KIB, PAINTED_WORDS = 2 * PROMISED_STACK / 4, PAINT = 0x5AC35AC3 };

static size_t heap_in_use, heap_peak, heap_sample;

void *quake_host_alloc(size_t size, size_t alignment) {
    heap_in_use += size;
    if (heap_in_use > heap_peak) heap_peak = heap_in_use;
    return memalign(alignment, size);
}

void quake_host_free(void *memory, size_t size, size_t alignment) {
    (void)alignment;
    heap_in_use -= size;
    free(memory);
}

void quake_host_panic(const char *message) {
    fprintf(stderr, "libquake: %s\n", message);
    exit(EXIT_FAILURE);
}

void board_sample_heap(void) { heap_sample = heap_in_use; }

static unsigned kibibytes(size_t bytes) { return (bytes + KIB - 1) / KIB; }

void board_measure(const char *name, void (*work)(void)) {
    volatile uint32_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    volatile uint32_t *deepest = top - PAINTED_WORDS;
    for (volatile uint32_t *word = deepest; word < top; word++) *word = PAINT;
    heap_peak = 0;
    work();
    while (*deepest == PAINT) deepest++;

    size_t stack = (size_t)(top - deepest) * sizeof *top;
    fprintf(stderr, "%-24s heap %5u KiB, at most %5u KiB; stack %3u KiB\n", name, kibibytes(heap_sample),
            kibibytes(heap_peak), kibibytes(stack));
    CHECK(heap_in_use == 0 && stack <= PROMISED_STACK);
}

/* newlib's start-up code, which moves the stack to the end of memory and calls main. */
void _start(void);

static void reset(void) {
    volatile uint32_t *coprocessor_access = (volatile uint32_t *)0xE000ED88;
    *coprocessor_access = 0xF << 20; /* The FPU is off at reset. */
    __asm__ volatile("dsb; isb");
    _start();
}

static void fault(void) { quake_host_panic("the CPU faulted"); }

static uint64_t first_stack[16];

__attribute__((section(".vectors"))) const struct {
    void *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} board_vectors = {first_stack + 16, reset, fault, fault};
