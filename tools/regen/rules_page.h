/* SPDX-License-Identifier: GPL-2.0-only */
/* Lays out docs/rules.md. */
#ifndef DRYPMU_TOOLS_REGEN_RULES_PAGE_H
#define DRYPMU_TOOLS_REGEN_RULES_PAGE_H

#include "tools/regen/rules.h"

/* The caller frees it with g_free(). */
char *rules_page(const struct rules *rules);

#endif
