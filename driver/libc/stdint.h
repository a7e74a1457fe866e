/* SPDX-License-Identifier: GPL-2.0-only */
/* Lets the shim include drypmu's plain C headers beside the kernel's. */
#include <linux/types.h>

#define UINT64_C(number) number##ULL
#define UINT64_MAX (~0ULL)
