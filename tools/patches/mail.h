/* SPDX-License-Identifier: GPL-2.0-only */
/* Mails and mailboxes, which git splits and decodes. */
#ifndef DRYPMU_TOOLS_PATCHES_MAIL_H
#define DRYPMU_TOOLS_PATCHES_MAIL_H

#include <glib.h>
#include <stdbool.h>

/* Appends a struct series_patch for each mail in @text, which starts with one and is from @name. */
bool mail_read(GPtrArray *patches, const GString *text, const char *name, GError **error);

#endif
