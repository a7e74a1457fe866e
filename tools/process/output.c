// SPDX-License-Identifier: GPL-2.0-only
#include "tools/process/output.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/text.h"

static GString *contents_of(int fd)
{
	GString *contents = g_string_new(NULL);

	lseek(fd, 0, SEEK_SET);
	files_read_fd(fd, contents, G_MAXSIZE);
	return contents;
}

static GString *run(const struct spawn_request *request, GError **error)
{
	g_autoptr(GString) complaint = NULL;
	g_autofree char *reason = NULL;
	int status = spawn_run(request, error);

	if (status <= 0)
		return status ? NULL : contents_of(request->stdout_fd);

	complaint = contents_of(request->stderr_fd);
	reason = text_printable(g_strstrip(g_strdelimit(complaint->str, "\n", ' ')));
	if (WIFEXITED(status) && !strstr(reason, "No space left"))
		bad_input(error, "%s", reason);
	else
		cannot_build(error, "%s could not finish: %s", request->argv[0], reason);
	return NULL;
}

GString *output_of(const struct spawn_request *request, const GString *input, GError **error)
{
	/* Files in memory, unlike pipes, need nobody to read them while the program runs. */
	const int fds[] = { files_in_memory(input), files_in_memory(NULL), files_in_memory(NULL) };
	struct spawn_request redirected = *request;
	GString *output = NULL;

	redirected.timed = true;
	redirected.stdin_fd = fds[0];
	redirected.stdout_fd = fds[1];
	redirected.stderr_fd = fds[2];
	if (fds[0] < 0 || fds[1] < 0 || fds[2] < 0)
		files_fail(error, "run", request->argv[0]);
	else
		output = run(&redirected, error);
	for (size_t i = 0; i < G_N_ELEMENTS(fds); i++)
		if (fds[i] >= 0)
			close(fds[i]);
	return output;
}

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
