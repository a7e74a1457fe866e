/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads an input file whole, and only once, so that it may be a pipe. */
#ifndef DRYPMU_CONFORMANCE_INPUT_TEXT_FILE_H
#define DRYPMU_CONFORMANCE_INPUT_TEXT_FILE_H

#include <glib.h>

#define TEXT_FILE_MAX_MIB 16

/* The bytes of @path, without a UTF-8 byte order mark. Errors are INPUT_ERRORs. */
GString *text_file_read(const char *path, GError **error);
/* Turns UTF-16 of either byte order into ASCII, with '?' for the rest. Other text stays. */
void text_file_narrow(GString *text);

#endif
