/* SPDX-License-Identifier: GPL-2.0-only */
/* The one way for text to get into the page. */
#ifndef DRYPMU_TOOLS_REVIEW_REPORT_MARKUP_H
#define DRYPMU_TOOLS_REVIEW_REPORT_MARKUP_H

#include <glib.h>

/* Appends @format as markup, and its arguments as text, with hidden characters spelled out. */
void markup(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* page.css, compiled in. */
extern const unsigned char page_css[];

#endif
