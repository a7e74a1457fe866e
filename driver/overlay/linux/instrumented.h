/* SPDX-License-Identifier: GPL-2.0-only */
/* Some races are one atomic operation wide, so each is an interrupt point. */
#include_next <linux/instrumented.h>

#if defined(DRYPMU_INTERRUPT_POINTS) && !defined(instrument_atomic_write)
void shim_reach_point(void);

#define instrument_atomic_read(address, size) shim_reach_point()
#define instrument_atomic_write(address, size) shim_reach_point()
#define instrument_atomic_read_write(address, size) shim_reach_point()
#endif
