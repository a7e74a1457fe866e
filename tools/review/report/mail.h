/* SPDX-License-Identifier: GPL-2.0-only */
/* Lines of 72 columns that git and mail clients take for nothing but text. */
#ifndef DRYPMU_TOOLS_REVIEW_REPORT_MAIL_H
#define DRYPMU_TOOLS_REVIEW_REPORT_MAIL_H

#include <glib.h>

#define MAIL_COLUMNS 72

/*
 * Wraps at spaces, so a path stays whole. Lines after the first are indented by @hang. A stranger's
 * text must not start in column 0, and is cut if there is far too much of it.
 */
void mail_wrap(GString *out, unsigned int indent, unsigned int hang, const char *format, ...)
	G_GNUC_PRINTF(4, 5);

/* One line, which ends in "..." if it would be too long. */
void mail_clip(GString *out, unsigned int indent, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A line whose spacing matters, however long it is. */
void mail_verbatim(GString *out, unsigned int indent, const char *text);

/* Continues lines with backslashes, so that a shell reads the same words. */
void mail_command(GString *out, unsigned int indent, const char *label, const char *command);

#endif
