// SPDX-License-Identifier: GPL-2.0-only
#include "tools/process/relay.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <string.h>

#include "tools/text.h"

struct relay {
	FILE *from;
	FILE *to;
};

static void *run_relay(void *data)
{
	g_autofree struct relay *relay = data;
	char line[BUFSIZ];

	while (fgets(line, sizeof(line), relay->from)) {
		bool is_whole = g_str_has_suffix(line, "\n");
		g_autofree char *printable = NULL;

		line[strcspn(line, "\n")] = '\0';
		printable = text_printable(line);
		fprintf(relay->to, "%s%s", printable, is_whole ? "\n" : "");
		fflush(relay->to);
	}
	fclose(relay->from);
	return NULL;
}

bool relay_start(GThread **thread, int *fd, FILE *to, GError **error)
{
	struct relay *relay;
	int ends[2];

	if (*fd > 0)
		return true;
	if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
		return false;
	relay = g_new(struct relay, 1);
	*relay = (struct relay){ fdopen(ends[0], "r"), to };
	*thread = g_thread_new("relay", run_relay, relay);
	*fd = ends[1];
	return true;
}
