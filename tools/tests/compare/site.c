// SPDX-License-Identifier: GPL-2.0-only
/* Looks sites up in this very program, whose #line directives make it pose as a runner. */
#include "tools/compare/site.h"

#include <execinfo.h>

#include "conformance/unit/test.h"

#define INLINED inline __attribute__((always_inline))
#define CALLED __attribute__((noinline))

static struct stack stack;

static CALLED void capture(void)
{
	void *frames[STACK_MAX_FRAMES];

	stack.count = backtrace(frames, STACK_MAX_FRAMES);
	for (unsigned int i = 0; i < stack.count; i++)
		stack.frames[i] = (uintptr_t)frames[i];
}

static CALLED void pt_event_start(void);
static CALLED void perf_event_open(void (*callee)(void));
static CALLED void find_first_bit(void);

static void (*handler)(void);

static CALLED void shim_interrupt_deliver(void)
{
	handler();
}

static void assert_site(const char *expected)
{
	struct locator *sites = sites_new("/proc/self/exe");

	ck_assert_pstr_eq(locator_find(sites, &stack).text, expected);
	/* From the cache. */
	ck_assert_pstr_eq(locator_find(sites, &stack).text, expected);
	sites_free(sites);
}

TEST(an_inlined_function_is_the_site_but_a_header_is_not)
{
	perf_event_open(pt_event_start);
	assert_site("arch/x86/events/intel/pt.c:428 pt_config_start");
}

TEST(library_code_is_passed_over)
{
	perf_event_open(find_first_bit);
	assert_site("kernel/events/core.c:702 perf_event_open");
}

TEST(interrupted_code_is_no_site)
{
	handler = capture;
	perf_event_open(shim_interrupt_deliver);
	assert_site(NULL);
	handler = pt_event_start;
	perf_event_open(shim_interrupt_deliver);
	assert_site("arch/x86/events/intel/pt.c:428 pt_config_start");
}

TEST(without_kernel_frames_or_a_runner_there_is_none)
{
	struct locator *sites = sites_new("/nonexistent");

	capture();
	assert_site(NULL);
	pt_event_start();
	ck_assert_ptr_null(locator_find(sites, &stack).text);
	sites_free(sites);
}

#line 1 "src/arch/x86/include/asm/msr.h"
static INLINED void wrmsrl(void)
{
	capture();
}

#line 426 "src/arch/x86/events/intel/pt.c"
static INLINED void pt_config_start(void)
{
	wrmsrl();
}

static CALLED void pt_event_start(void)
{
	pt_config_start();
}

#line 1 "src/lib/find_bit.c"
static CALLED void find_first_bit(void)
{
	capture();
}

#line 700 "src/kernel/events/core.c"
static CALLED void perf_event_open(void (*callee)(void))
{
	callee();
}
