/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_TOOLS_REGEN_MARKDOWN_H
#define DRYPMU_TOOLS_REGEN_MARKDOWN_H

#include <glib.h>
#include <string.h>

/* Plain @text, so that it stays within one cell of a table. */
static inline void append_cell_text(GString *out, const char *text)
{
	for (; *text; text++) {
		if (strchr("|*<\\", *text))
			g_string_append_c(out, '\\');
		g_string_append_c(out, *text == '\n' ? ' ' : *text);
	}
}

#endif
