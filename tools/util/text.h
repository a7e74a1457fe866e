/* SPDX-License-Identifier: GPL-2.0-only */
/* String helpers. The text may come from a patch or a mail, and need not be UTF-8. */
#ifndef DRYPMU_TOOLS_UTIL_TEXT_H
#define DRYPMU_TOOLS_UTIL_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Valid UTF-8 with "?" for each control character but a tab, so that a terminal only shows it. */
char *text_printable(const char *text);

/* Turns each CRLF into LF. */
void text_strip_cr(GString *text);

void text_free(GString *text);

/* The first group of the first match, or NULL. "^" and "$" match at every line. */
char *text_find(const char *text, const char *pattern);
bool text_matches(const char *text, const char *pattern);

/* For sorting an array of strings, the same in every locale. */
static inline int text_order(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

static inline const char *plural(unsigned long count)
{
	return count == 1 ? "" : "s";
}

/* The value of an environment variable, or @otherwise if it is unset or empty. */
static inline const char *getenv_or(const char *name, const char *otherwise)
{
	const char *value = g_getenv(name);

	return value && *value ? value : otherwise;
}

/* Appends a copy of @text unless @list, an array of strings, has it. Returns whether it did. */
static inline bool text_add_once(GPtrArray *list, const char *text)
{
	if (g_ptr_array_find_with_equal_func(list, text, g_str_equal, NULL))
		return false;
	g_ptr_array_add(list, g_strdup(text));
	return true;
}

#endif
