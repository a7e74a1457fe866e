/* SPDX-License-Identifier: GPL-2.0-only */
/* Every unit test executable links main.c and defines its one suite. */
#ifndef DRYPMU_CONFORMANCE_UNIT_SUITES_H
#define DRYPMU_CONFORMANCE_UNIT_SUITES_H

#include <check.h>

Suite *unit_suite(void);

#endif
