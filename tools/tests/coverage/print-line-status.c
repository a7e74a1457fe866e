// SPDX-License-Identifier: GPL-2.0-only
/* print-line-status WORK-DIR PATH LINES: runs WORK-DIR/runner, and prints a letter for each line.
 */
#include <stdio.h>
#include <stdlib.h>

#include "tools/gcov/lines.h"
#include "tools/process/spawn.h"

int main(int argc, char **argv)
{
	static const char letters[] = {
		[LINE_NO_CODE] = '.', [LINE_FRAME] = 'F',   [LINE_TABLE] = 'T',
		[LINE_RAN] = 'R',     [LINE_NOT_RUN] = 'N', [LINE_NOT_COMPILED] = 'X',
	};
	const struct kernel_build build = { .work_dir = argc == 4 ? argv[1] : NULL };
	g_autofree char *runner = NULL;
	g_autoptr(Counters) counters = NULL;
	g_autoptr(GError) error = NULL;
	struct spawn_request request = { 0 };
	g_autoptr(GHashTable) lines = NULL;

	if (!build.work_dir)
		return 2;
	runner = g_build_filename(build.work_dir, "runner", NULL);
	request.argv = (const char *const[]){ runner, NULL };
	counters = counters_new(&build, false, &error);
	if (counters)
		request.settings = counters_launcher(counters).settings;
	if (counters && spawn_run(&request, &error) >= 0)
		lines = lines_read(counters, (const char *const[]){ argv[2], NULL }, &error);
	if (!lines) {
		fprintf(stderr, "%s\n", error->message);
		return 1;
	}
	for (long line = 1; line <= strtol(argv[3], NULL, 10); line++)
		printf("%c\n", letters[lines_status(lines, argv[2], line)]);
	return 0;
}
