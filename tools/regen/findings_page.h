/* SPDX-License-Identifier: GPL-2.0-only */
/* Lays out docs/findings.md. */
#ifndef DRYPMU_TOOLS_REGEN_FINDINGS_PAGE_H
#define DRYPMU_TOOLS_REGEN_FINDINGS_PAGE_H

#include "tools/regen/rules.h"

/* Reads ./vectors/known and the trial fixes. NULL on bad input; else to be freed with g_free(). */
char *findings_page(const struct rules *rules, GError **error);

#endif
