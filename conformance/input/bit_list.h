/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_CONFORMANCE_INPUT_BIT_LIST_H
#define DRYPMU_CONFORMANCE_INPUT_BIT_LIST_H

#include <stdbool.h>
#include <stdint.h>

/* Reads bit numbers as sysfs writes them, such as "3,8-11". */
bool bit_list_parse(const char *text, uint64_t *mask);

#endif
