/* SPDX-License-Identifier: GPL-2.0-only */
/* Recognises the files that people are likely to offer in place of a dump that drypmu reads. */
#ifndef DRYPMU_CONFORMANCE_INPUT_DUMP_FOREIGN_H
#define DRYPMU_CONFORMANCE_INPUT_DUMP_FOREIGN_H

#include <glib.h>

/* Says what @text, in which no leaf was found, is instead: "this is ...". */
const char *dump_foreign_describe(const GString *text);

#endif
