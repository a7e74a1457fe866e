// SPDX-License-Identifier: GPL-2.0-only
#include "tools/process/capture.h"

#include "tools/process/output.h"
#include "tools/util/error.h"

char *capture(struct spawn_request request, GError **error)
{
	g_autoptr(GError) cause = NULL;
	GString *output;

	request.clean_environment = true;
	output = output_of(&request, NULL, &cause);
	if (output)
		return g_string_free(output, false);
	cannot_build(error, "cannot run %s: %s", request.argv[0], cause->message);
	return NULL;
}
