// SPDX-License-Identifier: GPL-2.0-only
/* A made-up case with one sweep, whose tries end in every way. */
#include "conformance/harness/forks.h"

#include <asm/prctl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "conformance/harness/rewind.h"
#include "conformance/unit/test.h"

#define POINTS 600

enum event {
	FAILS = 10,
	DIES = 20,
	ENDS_EARLY = 30,
	KEEPS_A_MAPPING = 40,
	ORIGINAL_SPEAKS = 50,
	FAILS_LATER = 51,
};

static struct {
	unsigned int clean_tries[POINTS + 1];
	unsigned int processes;
	pid_t last_process;
	char said[256];
} * shared;

static struct harness harness;
static volatile unsigned int in_data;

static void note(const struct message *message)
{
	const size_t used = strlen(shared->said);

	g_snprintf(shared->said + used, sizeof(shared->said) - used, "%s@%u ", message->check,
		   (unsigned int)message->point);
}

static void say(const char *what)
{
	harness.report(
		&(struct message){ MESSAGE_FAILURE, what, what, .point = harness.point.number });
}

static unsigned long gs_base(void)
{
	unsigned long base = 0;

	syscall(SYS_arch_prctl, ARCH_GET_GS, &base);
	return base;
}

static _Noreturn void end_try(unsigned int point)
{
	shared->processes += shared->last_process != getpid();
	shared->last_process = getpid();
	if (point == FAILS || point == FAILS_LATER)
		say(point == FAILS ? "first" : "later");
	if (point == DIES)
		raise(SIGKILL);
	if (point == KEEPS_A_MAPPING &&
	    mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED)
		abort();
	if (point != ENDS_EARLY)
		forks_end_try();
	case_end();
}

static void sweep(bool rewinding)
{
	static const struct job job;
	g_autofree unsigned int *in_heap = g_new0(unsigned int, 1);
	volatile unsigned int in_stack = 0;

	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
		      0);
	ck_assert_ptr_ne(shared, MAP_FAILED);
	ck_assert(!rewinding || rewind_prepare());
	harness.job = &job;
	harness.report = note;
	for (unsigned int point = 1; point <= POINTS; point++) {
		if (forks_try_point(&harness)) {
			shared->clean_tries[point] +=
				!in_data && !*in_heap && !in_stack && !gs_base();
			in_data = *in_heap = in_stack = 1;
			syscall(SYS_arch_prctl, ARCH_SET_GS, 4096UL);
			end_try(point);
		}
		if (point == ORIGINAL_SPEAKS)
			say("original");
	}
	forks_tell_count(&harness);
}

TEST_RANGE(rewinding_changes_nothing_but_the_number_of_forks, 0, 2)
{
	sweep(_i);
	for (unsigned int point = 1; point <= POINTS; point++)
		ck_assert_msg(shared->clean_tries[point] == 1, "point %u had %u clean tries", point,
			      shared->clean_tries[point]);
	ck_assert_str_eq(shared->said, "first@10 crash@20 original@0 later@51 " TAG_POINTS
				       "@0 " TAG_POINTS "@0 " TAG_POINTS "@0 ");
	if (_i)
		ck_assert_uint_lt(shared->processes, POINTS / 10);
	else
		ck_assert_uint_eq(shared->processes, POINTS);
}
