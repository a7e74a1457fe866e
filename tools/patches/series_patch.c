// SPDX-License-Identifier: GPL-2.0-only
#include "tools/patches/series_patch.h"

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

struct series_patch *series_patch_new(const char *name, const char *title, const char *author,
				      const GString *body)
{
	struct series_patch *patch = g_new0(struct series_patch, 1);
	g_autoptr(GPtrArray) files = diff_parse(body, &patch->damage);

	patch->name = one_line(name);
	patch->subject = one_line(title);
	patch->author = one_line(author);
	patch->version = patch->number = patch->total = 1;
	patch->diff = files ? diff_join(files) : g_string_new(NULL);
	if (files)
		check_paths(files, &patch->damage);
	return patch;
}

void series_patch_free(struct series_patch *patch)
{
	g_free(patch->name);
	g_free(patch->subject);
	g_free(patch->author);
	g_free(patch->mailbox);
	g_free(patch->id);
	g_free(patch->parent_id);
	text_free(patch->diff);
	g_clear_error(&patch->damage);
	g_free(patch);
}

bool series_patch_has_diff(const struct series_patch *patch)
{
	return patch->diff->len || patch->damage;
}
