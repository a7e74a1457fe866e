// SPDX-License-Identifier: GPL-2.0-only
/* Lockdep's report goes to the log line by line, and is summed up in one event at its end. */
#include <linux/debug_locks.h>
#include <linux/panic.h>
#include <linux/printk.h>
#include <linux/stacktrace.h>
#include <linux/string.h>

#include "driver/services/lockdep.h"

#define LINE_SIZE 256
#define MAX_FRAMES 32

int debug_locks = 1;
int debug_locks_silent;

static char line[LINE_SIZE];
static char headline[LINE_SIZE], locks[LINE_SIZE];
static bool past_the_point; /* the rest of the report is background */
static bool only_held;	    /* it is about no lock, but lists those that are held */
static bool reported;	    /* that lockdep is off, as it is after most reports */

__printf(1, 2) int shim_lockdep_printk(const char *format, ...);

int debug_locks_off(void)
{
	return __debug_locks_off();
}

const char *print_tainted(void)
{
	return "";
}

/* A lock is shown as " (name){usage}". The report gives several, and some of them twice. */
static void note_lock(const char *text)
{
	const char *end = strstr(text, "){");
	const char *start = strstr(text, "(");
	char name[LINE_SIZE];

	if (!end || !start || start > end)
		return;
	strscpy(name, start + 1, end - start);
	if (strstr(locks, name))
		return;
	if (*locks)
		strlcat(locks, ", ", sizeof(locks));
	strlcat(locks, name, sizeof(locks));
}

static void summarise(const char *text)
{
	if (!*headline) {
		const char *colon = strstr(text, ": ");

		if (colon)
			strscpy(headline, colon + strlen(": "), sizeof(headline));
	} else if (strstarts(text, "other info that might help")) {
		past_the_point = *locks;
		only_held = !*locks;
	} else if (!past_the_point) {
		note_lock(text);
	}
}

/* Without kallsyms %pS gives a number. The log can tell its place, and shows none for ours. */
static unsigned long site_for(const char *text)
{
	const char *number = strstr(text, "0x");
	const unsigned long address = number ? simple_strtoul(number, NULL, 16) : 0;

	return shim_is_kernel_code(address) ? address : (unsigned long)site_for + 1;
}

static void end_line(void)
{
	shim_emit((struct linux_event){ LINUX_MESSAGE, .text = line, .site = site_for(line) });
	summarise(skip_spaces(line));
	*line = '\0';
}

int shim_lockdep_printk(const char *format, ...)
{
	char text[LINE_SIZE];
	va_list arguments;
	int length;

	va_start(arguments, format);
	length = vscnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	for (const char *next = printk_skip_level(text); *next; next++) {
		if (*next == '\n')
			end_line();
		else
			strlcat(line, (char[]){ *next, '\0' }, sizeof(line));
	}
	return length;
}

void stack_trace_print(const unsigned long *trace, unsigned int nr_entries, int spaces)
{
	for (unsigned int i = 0; i < nr_entries; i++)
		shim_lockdep_printk("%*c%pS\n", 1 + spaces, ' ', (void *)trace[i]);
}

/* Every report of lockdep's ends with this. */
void dump_stack(void)
{
	unsigned long frames[MAX_FRAMES];

	stack_trace_print(frames, stack_trace_save(frames, MAX_FRAMES, 0), 0);
	if (!*headline)
		return;
	if (strstr(headline, "too low") && !strstr(headline, "MAX_LOCK_DEPTH"))
		shim_die(LINUX_UNSUPPORTED, "lockdep has run out of room: %s", headline);
	shim_report(LINUX_LOCKDEP, "%s%s%s", headline,
		    !*locks	? ""
		    : only_held ? ", holding "
				: ": ",
		    locks);
	reported = !debug_locks;
	*headline = *locks = '\0';
	past_the_point = only_held = false;
}

void shim_lockdep_check_task(void)
{
	lockdep_sys_exit();
	if (debug_locks || reported)
		return;
	shim_report(LINUX_LOCKDEP, "has switched itself off, so locking is no longer checked");
	reported = true;
}
