/* SPDX-License-Identifier: GPL-2.0-only */
/* A stranger's text, with nothing in it that acts on a terminal or hides from the reader. */
#ifndef DRYPMU_TOOLS_REVIEW_REPORT_VISIBLE_H
#define DRYPMU_TOOLS_REVIEW_REPORT_VISIBLE_H

#include <glib.h>
#include <stdbool.h>

/* Control and format characters, bidirectional overrides among them. Not the tab. */
bool is_hidden(gunichar c);
/* Spells those out, as in "<U+202E>". */
char *make_visible(const char *text);

/* The lines of @text, of which the last may lack its newline. Free them with g_strfreev(). */
char **split_lines(const char *text);

#endif
