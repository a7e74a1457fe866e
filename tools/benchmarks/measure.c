// SPDX-License-Identifier: GPL-2.0-only
/*
 * Usage: measure OUTPUT PROGRAM [ARGUMENT]...
 * Sends the program's output to a file, and prints the seconds that it took and the peak resident
 * KiB of the largest process among it and its descendants.
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include <glib.h>

int main(int argc, char **argv)
{
	const gint64 start = g_get_monotonic_time();
	g_autoptr(GError) error = NULL;
	g_autofree char *output = NULL;
	struct rusage usage;
	int status;

	if (argc < 3) {
		fputs("Usage: measure OUTPUT PROGRAM [ARGUMENT]...\n", stderr);
		return EXIT_FAILURE;
	}
	if (!g_spawn_sync(NULL, argv + 2, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
			  &status, &error) ||
	    !g_file_set_contents(argv[1], output, -1, &error) ||
	    !g_spawn_check_wait_status(status, &error)) {
		fprintf(stderr, "measure: %s: %s\n", argv[2], error->message);
		return EXIT_FAILURE;
	}
	getrusage(RUSAGE_CHILDREN, &usage);
	printf("%.3f %ld\n", (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
	       usage.ru_maxrss);
	return EXIT_SUCCESS;
}
