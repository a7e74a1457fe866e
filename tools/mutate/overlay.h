/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A tree that looks like another but for the files written to it. All else is symbolic links, so it
 * costs next to nothing to make and to remove.
 */
#ifndef DRYPMU_TOOLS_MUTATE_OVERLAY_H
#define DRYPMU_TOOLS_MUTATE_OVERLAY_H

#include <glib.h>
#include <stdbool.h>

/* @original is an absolute path, and holds no links. */
bool overlay_make(const char *overlay, const char *original, GError **error);

/* Replaces the file @path, which is then the newest there is. The original is left alone. */
bool overlay_write(const char *overlay, const char *path, const char *text, GError **error);

#endif
