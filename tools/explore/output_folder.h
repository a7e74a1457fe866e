/* SPDX-License-Identifier: GPL-2.0-only */
/* The vectors in the output folder. No file that is there already is ever changed. */
#ifndef DRYPMU_TOOLS_EXPLORE_OUTPUT_FOLDER_H
#define DRYPMU_TOOLS_EXPLORE_OUTPUT_FOLDER_H

#include "tools/explore/first_failure.h"
#include "tools/explore/generated_case.h"

struct saved {
	char *path;
	bool is_new; /* and not left by an earlier run, with the same content */
};

/*
 * Saves @generated_case as a case that shows @failure. @tag goes into the file's name, and may be
 * "".
 */
bool output_folder_put(const char *folder, const char *tag,
		       const struct generated_case *generated_case, const struct failure *failure,
		       struct saved *saved, GError **error);

#endif
