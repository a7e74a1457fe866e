/* SPDX-License-Identifier: GPL-2.0-only */
/* Selects the newest version of each patch in a mail thread. */
#ifndef DRYPMU_TOOLS_PATCHES_MAIL_THREAD_H
#define DRYPMU_TOOLS_PATCHES_MAIL_THREAD_H

#include <glib.h>

/*
 * Returns those of @patches that make up the series, in order; @patches still owns them. Appends
 * a string to @notes for what is left out or missing.
 */
GPtrArray *mail_thread_pick(const GPtrArray *patches, GPtrArray *notes);

#endif
