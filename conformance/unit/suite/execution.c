// SPDX-License-Identifier: GPL-2.0-only
/* Runs the pool and the server on fake cases that crash, hang or flood the pipe. */
#include "conformance/suite/execution.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "conformance/runner/server.h"
#include "conformance/unit/suite/sample.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

/* More than a pipe holds, in both directions at once. */
#define LONG_JOB_BYTES 200000
#define LOG_LINES 5000

static unsigned int log_lines, workers;

static void misbehave(const struct job *job, void (*report)(const struct message *message))
{
	const char *act = json_get_string(job->vector, "act", "");
	static unsigned int earlier_jobs;

	if (earlier_jobs++)
		report(&new_bug);
	if (g_str_equal(act, "crash"))
		raise(SIGABRT);
	if (g_str_equal(act, "exit"))
		_exit(3);
	if (g_str_equal(act, "orphan"))
		kill(getppid(), SIGKILL);
	if (g_str_equal(act, "orphan") || g_str_equal(act, "block"))
		pause();
	while (g_str_equal(act, "spin"))
		getppid();
	if (g_str_equal(act, "sleep"))
		g_usleep(G_USEC_PER_SEC / 10);
	if (g_str_equal(act, "known"))
		report(&old_bug);
	for (int i = 0; g_str_equal(act, "log") && i < LOG_LINES; i++)
		report(&(struct message){ MESSAGE_LOG, .text = "RDMSR", .cycle = i });
	for (int i = 0; g_str_equal(act, "flood") && i < LOG_LINES; i++)
		report(&old_bug);
	if (g_str_equal(act, "identify"))
		report(&(struct message){ MESSAGE_LOG, .text = "pid", .cycle = getpid() });
	if (g_str_equal(act, "leak-fd"))
		open("/dev/null", O_RDONLY);
}

static bool prepare(void)
{
	return true;
}

static void *start(G_GNUC_UNUSED const struct launcher *launcher, const char *program, int stdin_fd,
		   int stdout_fd, GError **error)
{
	const bool impatient = g_str_equal(program, "impatient");
	const struct server server = { prepare, misbehave, .cpu_seconds = 1,
				       .silent_seconds = impatient ? 1 : 50 };
	pid_t pid;

	if (g_str_equal(program, "missing")) {
		g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT, "it is missing");
		return NULL;
	}
	pid = fork();
	if (pid) {
		ck_assert_int_gt(pid, 0);
		return GINT_TO_POINTER(pid);
	}
	dup2(stdin_fd, STDIN_FILENO);
	dup2(stdout_fd, STDOUT_FILENO);
	closefrom(STDERR_FILENO + 1);
	_exit(server_serve(&server));
}

static int stop(void *process, G_GNUC_UNUSED GError **error)
{
	int status = 0;

	kill(GPOINTER_TO_INT(process), SIGKILL);
	waitpid(GPOINTER_TO_INT(process), &status, 0);
	return status;
}

static uint64_t most_log_bytes = UINT64_MAX, most_kept_bytes = UINT64_MAX;

static bool allows(G_GNUC_UNUSED void *process, const struct job_cost *cost)
{
	return cost->log_bytes <= most_log_bytes && cost->kept_bytes <= most_kept_bytes;
}

static void take_log(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const struct trial *trial,
		     const struct message *message)
{
	static uint64_t pid;

	if (g_str_equal(message->text, "pid")) {
		workers += message->cycle != pid;
		pid = message->cycle;
	} else if (message->cycle == log_lines % LOG_LINES) {
		log_lines++;
	}
}

static void take_outcome(void *data, const struct outcome *outcome)
{
	g_autoptr(GPtrArray) shown = outcome_shown(outcome);
	const struct failure *first = shown->len ? shown->pdata[0] : NULL;

	g_string_append_printf(data, "%s %c",
			       json_get_string(outcome->trial->vector->json, "act", ""),
			       "PFKSE"[outcome_verdict(outcome)]);
	if (first)
		g_string_append_printf(data, " %s: %s", first->message.check, first->message.text);
	g_string_append_c(data, '\n');
}

/* Runs a case for each word of @script. */
static void assert_runs(struct execution execution, const char *script, const char *expected)
{
	struct judge judge = { .findings = fixture_catalog()->findings };
	g_auto(GStrv) acts = g_strsplit(script, " ", -1);
	const guint count = g_strv_length(acts);
	g_autofree struct vector_case *vectors = g_new0(struct vector_case, count);
	g_autofree struct trial *trials = g_new(struct trial, count);
	g_autofree char *padding = g_strnfill(LONG_JOB_BYTES, 'x');
	g_autoptr(GString) outcomes = g_string_new(NULL);
	cJSON *cases = cJSON_CreateArray();

	for (guint i = 0; i < count; i++) {
		cJSON *json = cJSON_CreateObject();

		cJSON_AddItemToArray(cases, json);
		cJSON_AddStringToObject(json, "act", acts[i]);
		cJSON_AddStringToObject(json, "steps", padding);
		vectors[i] = (struct vector_case){ .id = "pt/a/b", .json = json };
		trials[i] = (struct trial){ &vectors[i], fixture_catalog()->profiles->pdata[0] };
	}
	execution.trials = trials;
	execution.count = count;
	execution.launcher = &(struct launcher){ start, stop, allows };
	execution.judge = &judge;
	execution.take_log = take_log;
	execution.take_outcome = take_outcome;
	execution.data = outcomes;
	execution_run(&execution);
	ck_assert_str_eq(outcomes->str, expected);
	ck_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
	cJSON_Delete(cases);
}

TEST_RANGE(the_run_goes_on_and_stays_in_order, 1, 5)
{
	assert_runs((struct execution){ .runner = "runner", .jobs = _i },
		    "sleep crash pass exit orphan pass orphan known",
		    "sleep P\n"
		    "crash F crash: the case died of signal 6 (Aborted)\n"
		    "pass P\n"
		    "exit F crash: the case exited with status 3\n"
		    "orphan E runner: the runner died of signal 9 (Killed)\n"
		    "pass P\n"
		    "orphan E runner: the runner died of signal 9 (Killed)\n"
		    "known K leak: 2 pages are left\n");
}

/* misbehave() reports a failure if memory still holds the state of an earlier job. */
TEST(a_worker_serves_until_it_cannot_be_put_back)
{
	assert_runs((struct execution){ .runner = "runner", .jobs = 1 },
		    "identify identify identify leak-fd identify identify",
		    "identify P\nidentify P\nidentify P\nleak-fd P\nidentify P\nidentify P\n");
	ck_assert_uint_eq(workers, 2);
}

TEST(a_job_that_says_too_much_is_an_error)
{
	most_log_bytes = most_kept_bytes = LOG_LINES;
	assert_runs((struct execution){ .runner = "runner", .jobs = 1 }, "log flood pass",
		    "log E runner: the runner died of signal 9 (Killed)\n"
		    "flood E runner: the runner died of signal 9 (Killed)\npass P\n");
}

TEST(a_busy_case_hangs)
{
	assert_runs((struct execution){ .runner = "runner", .jobs = 1 }, "spin pass",
		    "spin F hang: still running after 1 s of CPU time\npass P\n");
}

TEST(a_blocked_case_hangs)
{
	assert_runs((struct execution){ .runner = "impatient", .jobs = 1 }, "block",
		    "block F hang: no sign of life for 1 s\n");
}

TEST(a_runner_that_cannot_start_is_an_error)
{
	assert_runs((struct execution){ .runner = "missing", .jobs = 1 }, "a b c",
		    "a E runner: it is missing\nb E runner: it is missing\n"
		    "c E runner: it is missing\n");
}

TEST(logs_do_not_mix)
{
	assert_runs((struct execution){ .runner = "runner", .jobs = 3, .log = true }, "log log log",
		    "log P\nlog P\nlog P\n");
	ck_assert_uint_eq(log_lines, 3 * LOG_LINES);
}
