/* SPDX-License-Identifier: GPL-2.0-only */
/* What makes two failures the same, although their cases differ. */
#ifndef DRYPMU_TOOLS_EXPLORE_CAUSE_H
#define DRYPMU_TOOLS_EXPLORE_CAUSE_H

#include <glib.h>

#include "conformance/runner/case.h"

/*
 * The check, the rule, the function of @site (which may be NULL), and the text without its
 * numbers, register fields and event terms. Free it with g_free().
 */
char *cause_of(const struct remark *remark, const char *site);
/* Likewise without the text, and without a function that merely happened to be running. */
char *cause_outline(const struct remark *remark, const char *site);

#endif
