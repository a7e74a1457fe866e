/* SPDX-License-Identifier: GPL-2.0-only */
/* Lets the shim include drypmu's plain C headers beside the kernel's. */
#include <linux/types.h>
