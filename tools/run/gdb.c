// SPDX-License-Identifier: GPL-2.0-only
#include "tools/run/gdb.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "conformance/runner/debuggee.h"
#include "tools/common/command.h"
#include "tools/compare/job_spec.h"
#include "tools/run/console.h"
#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/paths.h"

/* By descriptor, as a sandbox need not show the files. */
#define JOB_PATH "/proc/self/fd/3"
#define SCRIPT_PATH "/proc/self/fd/4"

/* Where to stop. */
struct target {
	const struct trial *trial;
	enum verdict verdict;
	char *check; /* NULL if the case does not fail */
	uint64_t cycle;
	uint64_t point;
};

bool gdb_can_take(const GArray *trials, GError **error)
{
	const struct trial *first = &g_array_index(trials, struct trial, 0);
	const struct trial *last = first + trials->len - 1;

	if (!trials->len)
		return bad_input(error, "--gdb takes one case, but this shard has none");
	if (first->vector == last->vector)
		return spawn_require("gdb", error);
	return bad_input(
		error, "--gdb takes one case, such as %s; --list shows the ones that are selected",
		first->vector->id);
}

static void see_outcome(void *data, const struct outcome *outcome)
{
	static const int interest[VERDICT_COUNT] = {
		[VERDICT_PASS] = 1,
		[VERDICT_KNOWN] = 2,
		[VERDICT_ERROR] = 3,
		[VERDICT_FAIL] = 4,
	};
	const enum verdict verdict = outcome_verdict(outcome);
	g_autoptr(GPtrArray) shown = outcome_shown(outcome);
	const struct message *first =
		shown->len ? &((struct failure *)shown->pdata[0])->message : NULL;
	struct target *target = data;

	if (target->trial && interest[verdict] <= interest[target->verdict])
		return;
	g_free(target->check);
	*target = (struct target){
		.trial = outcome->trial,
		.verdict = verdict,
		.check = first ? g_strdup(first->check) : NULL,
		.cycle = first ? first->cycle : 0,
		.point = first ? first->point : 0,
	};
}

static int open_job(const struct trials_request *request, const struct target *target)
{
	struct job job = { .point = target->point ?: request->point };
	g_autoptr(GString) line = g_string_new(NULL);

	job_spec_fill_job(&(struct job_spec){ target->trial, .seed = request->suite->seed }, &job);
	job.log = request->log;
	protocol_write_job(line, &job);
	return files_in_memory(line);
}

static GStrv gdb_command(const struct kernel_build *build, const struct target *target)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_autofree char *cycle = g_strdup_printf("%" PRIu64, target->cycle);

	/* A runner may bring scripts of its own, and a patch decides what is in them. */
	g_strv_builder_add_many(command, "gdb", "--quiet", "-iex", "set auto-load off", "-x",
				SCRIPT_PATH, NULL);
	if (build->work_dir)
		g_strv_builder_add_many(command, "--directory", build->work_dir, NULL);
	if (!target->check)
		g_strv_builder_add_many(command, "-ex", "tbreak case_run", NULL);
	g_strv_builder_add_many(command, "-ex", "run", "--args", build->runner, DEBUGGEE_OPTION,
				JOB_PATH, target->check ? target->check : "none", cycle, NULL);
	return g_strv_builder_end(command);
}

static bool debug(const struct trials_request *request, const struct target *target, GError **error)
{
	g_autofree char *script = g_build_filename(paths_data_dir(), "tools/run/stop.gdb", NULL);
	g_autofree char *terminal = g_strconcat("TERM=", g_getenv("TERM"), NULL);
	g_auto(GStrv) argv = gdb_command(request->build, target);
	g_autoptr(GString) commands = files_read(script, NULL);
	const int fds[] = { open_job(request, target), commands ? files_in_memory(commands) : -1 };
	const struct spawn_request gdb = {
		.argv = (const char *const *)argv,
		.settings = (const char *const[]){ terminal, "DEBUGINFOD_URLS=", NULL },
		.sandboxed = request->build->sandboxed,
		.readable = request->build->work_dir,
		.extra_fds = fds,
		.extra_fd_count = G_N_ELEMENTS(fds),
	};
	bool ran;

	if (fds[0] < 0 || fds[1] < 0)
		ran = files_fail(error, "give gdb", fds[1] < 0 ? script : "the case");
	else
		ran = console_run(gdb, error) >= 0;
	close(fds[0]);
	close(fds[1]);
	return ran;
}

int gdb_run(struct trials_request request)
{
	struct target target = { 0 };
	g_autoptr(GError) error = NULL;
	struct trials_request first_run = request;
	int status;

	first_run.log = false;
	first_run.see_outcome = see_outcome;
	first_run.data = &target;
	status = trials_run(&first_run);
	printf("\n%s [%s] %s\n", target.trial->vector->id, target.trial->profile->name,
	       target.check ? "runs again under gdb, up to that point."
			    : "does not fail, so gdb stops at its start.");
	fflush(stdout);
	if (!debug(&request, &target, &error))
		status = command_fail(error);
	g_free(target.check);
	return status;
}
