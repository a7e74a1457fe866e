// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/forks.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "conformance/harness/rewind.h"

/* The original may have to make this many forks within its limit of CPU time. */
#define MAX_POINTS 10000
/* So often the count is told, which keeps a long sweep from being taken for a hang. */
#define POINTS_PER_REPORT 256
/* An endless loop is slow to find, and one that a patch brings may lie behind every point. */
#define MAX_ENDLESS_LOOPS 3
/* A new fork with a new mark costs about as much as running so many cycles again. */
#define MAX_REPEATED_CYCLES 100000

/* Shared by all forks. They run one at a time. */
static struct ledger {
	struct sweep_point last_tried;
	bool reached_end;	  /* of the case, in that try */
	uint64_t repeated_cycles; /* from the mark to each point that its fork has tried */
	unsigned int endless_loops;
	unsigned int said_count;
	uint64_t said[256]; /* hashes of messages, as neighbouring points tend to fail alike */
} * ledger;

static uint64_t points;
static bool in_fork;
static uint64_t cycle_of_mark;
static void (*report_of_case)(const struct message *message);

static bool is_news(const struct message *message)
{
	/* In other circumstances, the same text may have another cause. */
	const uint64_t hash = message_hash(message) ^ message->circumstances;

	for (unsigned int i = 0; i < ledger->said_count; i++)
		if (ledger->said[i] == hash)
			return false;
	if (ledger->said_count < G_N_ELEMENTS(ledger->said))
		ledger->said[ledger->said_count++] = hash;
	return true;
}

static void report_from_fork(const struct message *message)
{
	if (message->kind == MESSAGE_LOG)
		return;
	ledger->endless_loops += g_strcmp0(message->symptom, LINUX_ENDLESS_LOOP) == 0;
	if (is_news(message))
		report_of_case(message);
}

/* Between two points a rewound fork is the original, which has to say this itself, and in order. */
static void leave_to_original(G_GNUC_UNUSED const struct message *message)
{
	ending_exit(EXIT_SUCCESS);
}

/* A fork reports for itself, unless it dies. If that is between two tries, no point is to blame. */
static void await_fork(pid_t child)
{
	struct message message = { MESSAGE_FAILURE, "crash", .cpu = MESSAGE_NO_CPU };
	g_autofree char *text = NULL;
	int status = 0;

	TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
	if (!status || ledger->reached_end)
		return;
	if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
		message.check = "hang";
		text = g_strdup("still running at the limit of its CPU time");
		ledger->endless_loops = MAX_ENDLESS_LOOPS;
	} else if (WIFSIGNALED(status)) {
		text = g_strdup_printf("the case died of signal %d (%s)", WTERMSIG(status),
				       strsignal(WTERMSIG(status)));
	} else {
		text = g_strdup_printf("the case exited with status %d", WEXITSTATUS(status));
	}
	message.text = text;
	message.point = ledger->last_tried.number;
	message.stacks[STACK_POINT] = ledger->last_tried.stack;
	report_from_fork(&message);
}

static void open_ledger(struct harness *harness)
{
	ledger = mmap(NULL, sizeof(*ledger), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
		      0);
	if (ledger == MAP_FAILED)
		harness_give_up(harness, MESSAGE_ERROR, "cannot share memory: %s",
				g_strerror(errno));
	report_of_case = harness->report;
}

static void begin_fork(struct harness *harness)
{
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	ending_begin_fork();
	in_fork = true;
	harness->report = report_from_fork;
	cycle_of_mark = harness->machine.clock.cycle;
	ledger->repeated_cycles = 0;
}

/* True in the process that is to try the point. A fork returns again, false, when it is rewound. */
static bool find_taker(struct harness *harness)
{
	/* A mark pays if this try reaches the end, as the last did, and no log follows it. */
	const bool wants_mark = ledger->reached_end && !harness->job->log;
	pid_t child;

	ledger->last_tried = harness->point;
	ledger->reached_end = false;
	if (in_fork) {
		ledger->repeated_cycles += harness->machine.clock.cycle - cycle_of_mark;
		harness->report = report_from_fork;
		return true;
	}
	child = fork();
	if (child < 0)
		harness_give_up(harness, MESSAGE_ERROR, "cannot fork: %s", g_strerror(errno));
	if (child > 0) {
		await_fork(child);
		return false;
	}
	begin_fork(harness);
	if (wants_mark)
		rewind_mark();
	if (!ledger->reached_end)
		return true;
	harness->report = leave_to_original;
	return false;
}

/* Whoever asks for kernel actions or a timeline wants those of one run. */
static bool wants_forks(const struct job *job)
{
	return !job->point && (job->observation.kind == OBSERVE_NOTHING ||
			       job->observation.kind == OBSERVE_DIGEST);
}

bool forks_try_point(struct harness *harness)
{
	if (harness->point.number)
		return false;
	if (++points > MAX_POINTS)
		harness_give_up(harness, MESSAGE_ERROR,
				"a case can sweep %u points; split this one", MAX_POINTS);
	if (points == harness->job->point) {
		harness_mark_point(harness, points);
		return true;
	}
	if (!wants_forks(harness->job))
		return false;
	if (!ledger)
		open_ledger(harness);
	if (points > ledger->last_tried.number) {
		if (ledger->endless_loops >= MAX_ENDLESS_LOOPS)
			return false;
		harness_mark_point(harness, points);
		if (find_taker(harness))
			return true;
		harness->point = (struct sweep_point){ 0 };
	}
	if (points % POINTS_PER_REPORT == 0)
		forks_tell_count(harness);
	return false;
}

void forks_end_try(void)
{
	if (!in_fork)
		return;
	ledger->reached_end = true;
	if (ledger->repeated_cycles < MAX_REPEATED_CYCLES)
		rewind_to_mark();
}

void forks_tell_count(struct harness *harness)
{
	g_autofree char *text = g_strdup_printf("%" PRIu64 " points are swept", points);

	if (ledger && !harness->point.number)
		harness->report(&(struct message){ MESSAGE_LOG, TAG_POINTS, text,
						   .cycle = harness->machine.clock.cycle,
						   .cpu = harness->cpu });
}

void forks_check_point(struct harness *harness)
{
	if (points < harness->job->point)
		harness_give_up(harness, MESSAGE_ERROR,
				"there is no point %" PRIu64 ": the case has %" PRIu64,
				harness->job->point, points);
}
