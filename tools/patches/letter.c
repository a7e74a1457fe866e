// SPDX-License-Identifier: GPL-2.0-only
#include "tools/patches/letter.h"

#include "tools/patches/diff.h"
#include "tools/util/error.h"
#include "tools/util/text.h"

static char *one_line(const char *text)
{
	g_autofree char *copy = g_strdup(text);

	return copy ? text_printable(g_strstrip(g_strdelimit(copy, "\t\r\n", ' '))) : NULL;
}

/* Skipping a change to "pt.c" as outside the subset would pass a patch that was never tried. */
static void check_paths(const GPtrArray *files, GError **error)
{
	g_autofree char *stray = one_line(diff_stray_path(files));

	if (stray && !diff_touches_subset(files))
		bad_input(error,
			  "changes %s, which is not a path in a kernel tree; make the patch from "
			  "the top of the tree",
			  stray);
}

struct letter *letter_new(const char *name, const char *title, const char *author,
			  const GString *body)
{
	struct letter *letter = g_new0(struct letter, 1);
	g_autoptr(GPtrArray) files = diff_parse(body, &letter->damage);

	letter->name = one_line(name);
	letter->title = one_line(title);
	letter->author = one_line(author);
	letter->version = letter->number = letter->total = 1;
	letter->diff = files ? diff_join(files) : g_string_new(NULL);
	if (files)
		check_paths(files, &letter->damage);
	return letter;
}

void letter_free(struct letter *letter)
{
	g_free(letter->name);
	g_free(letter->title);
	g_free(letter->author);
	g_free(letter->mailbox);
	g_free(letter->id);
	g_free(letter->parent_id);
	text_free(letter->diff);
	g_clear_error(&letter->damage);
	g_free(letter);
}

bool letter_has_patch(const struct letter *letter)
{
	return letter->diff->len || letter->damage;
}
