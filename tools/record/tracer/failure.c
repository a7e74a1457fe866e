// SPDX-License-Identifier: GPL-2.0-or-later
#include "tools/record/tracer/failure.h"

#include <pub_tool_libcbase.h>
#include <pub_tool_libcprint.h>
#include <pub_tool_vkiscnums.h>

#include "tools/record/tracer/channel.h"
#include "tools/record/tracer/core.h"

#define LOG_SIZE 600
/* The log has no real file, because valgrind would name core dumps after it. */
#define LOG_FD 0x7fffffff
#define GB_SHIFT 30
#define REFUSAL "valgrind has refused the program "

static HChar log_text[LOG_SIZE + 1];
static SizeT log_length;
static Bool exit_is_expected;

void failure_capture_log(void)
{
	VG_(log_output_sink).fd = LOG_FD;
}

void failure_clear_log(void)
{
	log_length = 0;
}

void failure_expect_exit(void)
{
	exit_is_expected = True;
}

static void add_to_log(const HChar *text, SizeT length)
{
	length = VG_MIN(length, LOG_SIZE - log_length);
	VG_(memcpy)(log_text + log_length, text, length);
	log_length += length;
}

/* Valgrind has no hook for a panic. Each one is written to the log, and ends in exit_group. */
SysRes CORE_WRAPPER(do_syscall)(UWord number, RegWord a1, RegWord a2, RegWord a3, RegWord a4,
				RegWord a5, RegWord a6, RegWord a7, RegWord a8)
{
	if (number == __NR_write && a1 == LOG_FD) {
		add_to_log((const HChar *)a2, a3);
	} else if (number == __NR_exit_group && !exit_is_expected) {
		log_text[log_length] = '\0';
		channel_send_urgent(STREAM_FAILED, log_text);
	}
	return CORE_ORIGINAL(do_syscall)(number, a1, a2, a3, a4, a5, a6, a7, a8);
}

static Bool sets_file_limit(UInt number, const UWord *arguments)
{
	return (number == __NR_setrlimit && arguments[0] == VKI_RLIMIT_NOFILE) ||
	       (number == __NR_prlimit64 && arguments[1] == VKI_RLIMIT_NOFILE);
}

/* These are only warnings, because most programs have a fallback. */
void failure_check_syscall(UInt number, const UWord *arguments, UWord error)
{
	HChar text[100] = REFUSAL;
	HChar *what = text + VG_(strlen)(text);

	/* It logs nothing for the calls that the C library is known to do without. */
	if (error == VKI_ENOSYS && log_length)
		VG_(sprintf)(what, "system call %u, which it does not know", number);
	else if (number == __NR_mmap && error == VKI_EINVAL && arguments[1] >> GB_SHIFT)
		VG_(sprintf)(what, "a mapping of %lu GB", arguments[1] >> GB_SHIFT);
	else if (error == VKI_EPERM && sets_file_limit(number, arguments))
		VG_(sprintf)(what, "a new limit on open files");
	if (*what)
		channel_send(STREAM_WARNING, NULL, 0, text);
}
