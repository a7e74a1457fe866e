/* SPDX-License-Identifier: GPL-2.0-only */
/* One mail, commit or bare diff as it was read. Cover letters and replies are left out later. */
#ifndef DRYPMU_TOOLS_PATCHES_SERIES_PATCH_H
#define DRYPMU_TOOLS_PATCHES_SERIES_PATCH_H

#include <glib.h>
#include <stdbool.h>

/* The strings are valid UTF-8, on one line and without control characters. */
struct series_patch {
	char *name;    /* for messages: the whole subject in quotes, the commit or the file */
	char *subject; /* without "[PATCH v2 1/3]"; for a bare diff, its file's name */
	char *author;  /* "Name <address>", or NULL */
	char *mailbox; /* the file or folder that it shares with others, or NULL */

	char *id, *parent_id; /* Message-ID and In-Reply-To, or NULL; not printable */

	bool is_mail, is_reply;
	bool is_notice; /* from tip-bot, which sends each patch back to its thread once merged */
	/* From "[PATCH v2 1/3]". Without numbers, they are 1, 1 and 1. */
	unsigned int version, number, total;

	/*
	 * A unified diff of all that it touches; empty if it has none. Each file starts with a line
	 * "diff --git", and its paths start with a/ and b/ or are /dev/null.
	 */
	GString *diff;
	GError *damage; /* which matters only if the patch is used */
};

/* Finds the diff in @body. */
struct series_patch *series_patch_new(const char *name, const char *title, const char *author,
				      const GString *body);
void series_patch_free(struct series_patch *patch);

/* Whether it has a diff, if only a damaged one. */
bool series_patch_has_diff(const struct series_patch *patch);

#endif
