/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs git, and other programs, for what they print. */
#ifndef DRYPMU_TOOLS_KERNEL_GIT_H
#define DRYPMU_TOOLS_KERNEL_GIT_H

#include <glib.h>

/* For spawn_request.settings: no repository is looked for, and git has its default settings. */
extern const char *const git_settings[];

/*
 * Returns the standard output of a program that is given @input, which may be NULL. If it exits
 * with an error, that is a KERNEL_ERROR_BAD_INPUT in the program's own words.
 */
GString *git_filter(const char *const *argv, const GString *input, GError **error);

/* Likewise for git with the arguments up to a NULL. @git_dir may be NULL too. */
GString *git_output(const char *git_dir, const GString *input, GError **error,
		    ...) G_GNUC_NULL_TERMINATED;

#endif
