/* SPDX-License-Identifier: GPL-2.0-only */
/* A review in words. The same review gives the same bytes. */
#ifndef DRYPMU_TOOLS_REVIEW_REPORT_REPORT_H
#define DRYPMU_TOOLS_REVIEW_REPORT_REPORT_H

#include "tools/review/review.h"

/* report.txt, for a mail reply. Free it with g_free(). */
char *review_as_text(const struct review *review);

/* index.html, which needs no other file. Likewise. */
char *review_as_html(const struct review *review);

#endif
