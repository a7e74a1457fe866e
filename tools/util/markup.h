/* SPDX-License-Identifier: GPL-2.0-only */
/* Puts a patch's text into a report, so that none of it is hidden or acts on a terminal or browser.
 */
#ifndef DRYPMU_TOOLS_UTIL_MARKUP_H
#define DRYPMU_TOOLS_UTIL_MARKUP_H

#include <glib.h>

/* Appends @format as markup, and its arguments as text, with hidden characters spelled out. */
void markup(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Starts a page that may load nothing and run no script, up to the end of its <head>. */
void markup_head(GString *out, const char *title, const char *css);
/* For plain text: spells out control and format characters other than the tab, as in "<U+202E>". */
char *make_visible(const char *text);

#endif
