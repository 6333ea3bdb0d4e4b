/* What the board measures. Under an operating system, nothing is measured. */
#ifndef BOARD_H
#define BOARD_H

#if defined __ARM_ARCH_PROFILE && __ARM_ARCH_PROFILE == 'M'

/* Calls `work`, and reports its heap and stack on stderr. Fails if it leaks, or outgrows the promised stack. */
void board_measure(const char *name, void (*work)(void));

/* Notes how much of the heap is held now. */
void board_sample_heap(void);

#else

#define board_measure(name, work) work()
#define board_sample_heap()

#endif

#endif
