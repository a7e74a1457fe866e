// SPDX-License-Identifier: GPL-2.0-only
#include "tools/coverage/capture.h"

#include <sys/mman.h>
#include <unistd.h>

#include "tools/kernel/files.h"
#include "tools/kernel/kernel.h"

static char *read_back(int fd)
{
	const off_t size = lseek(fd, 0, SEEK_END);
	char *text = g_malloc(size + 1);
	const ssize_t count = pread(fd, text, size, 0);

	text[MAX(count, 0)] = '\0';
	return text;
}

static char *run(const struct spawn_request *request, GError **error)
{
	const int status = spawn_run(request, error);
	g_autofree char *complaint = NULL;

	if (status <= 0)
		return status ? NULL : read_back(request->stdout_fd);
	complaint = g_strchomp(read_back(request->stderr_fd));
	g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_CANNOT_BUILD, "%s failed%s%s",
		    request->argv[0], *complaint ? ":\n" : "", complaint);
	return NULL;
}

char *capture(struct spawn_request request, GError **error)
{
	char *output = NULL;

	request.clean_environment = true;
	request.stdout_fd = memfd_create("stdout", MFD_CLOEXEC);
	request.stderr_fd = memfd_create("stderr", MFD_CLOEXEC);
	if (request.stdout_fd < 0 || request.stderr_fd < 0)
		files_fail(error, "keep the output of", request.argv[0]);
	else
		output = run(&request, error);
	close(request.stdout_fd);
	close(request.stderr_fd);
	return output;
}
