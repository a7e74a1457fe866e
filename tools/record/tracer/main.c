// SPDX-License-Identifier: GPL-2.0-or-later
/* The tracer: a valgrind tool that tells the recorder what a program executes. */
#include <pub_tool_basics.h>

#include <pub_tool_libcbase.h>
#include <pub_tool_libcprint.h>
#include <pub_tool_machine.h>
#include <pub_tool_options.h>

#include "tools/record/tracer/channel.h"
#include "tools/record/tracer/core.h"
#include "tools/record/tracer/failure.h"
#include "tools/record/tracer/instrument.h"
#include "tools/record/tracer/process.h"

static const HChar *stream_path = "";
static Long stream_inode;

static Bool take_option(const HChar *option)
{
	return VG_STR_CLO(option, "--stream", stream_path) ||
	       VG_INT_CLO(option, "--stream-inode", stream_inode) ||
	       VG_BOOL_CLO(option, "--details", instrument_details);
}

/* There is no usage text, because only drypmu starts the tracer. */
static void print_usage(void)
{
}

static void see_resume(ThreadId thread, ULong blocks)
{
	channel_follow_thread();
	failure_clear_log();
}

static void see_pause(ThreadId thread, ULong blocks)
{
	instrument_settle(VG_(get_IP)(thread));
}

/* A fault gets here straight from the code, while the thread still has the faulting address. */
static void see_signal(ThreadId thread, Int signal, Bool on_other_stack)
{
	channel_follow_thread();
	instrument_settle(VG_(get_IP)(thread));
}

static void start(void)
{
	/* A block must be consecutive instructions, and a fault must show which one it hit. */
	VG_(clo_vex_control).guest_chase = False;
	VG_(clo_vex_control).iropt_unroll_thresh = 0;
	VG_(clo_vex_control).iropt_register_updates_default = VexRegUpdAllregsAtEachInsn;
	VG_(clo_px_file_backed) = VexRegUpdAllregsAtEachInsn;
	failure_capture_log();
	channel_open(stream_path, stream_inode);
	process_start();
}

static void finish(Int status)
{
	channel_flush();
	failure_expect_exit();
}

/* Valgrind reads no debugging information, because that takes most of its start-up time. */
ULong CORE_WRAPPER(di_notify_mmap)(Addr address, Bool own_file, Int fd)
{
	return 0;
}

static void describe(void)
{
	VG_(details_name)("drypmu");
	VG_(details_description)("the tracer of drypmu record");
	VG_(details_copyright_author)("GPL-2.0-or-later");
	VG_(details_bug_reports_to)("drypmu");
	VG_(details_avg_translation_sizeB)(400);
	VG_(basic_tool_funcs)(start, instrument, finish);
	VG_(needs_command_line_options)(take_option, print_usage, print_usage);
	VG_(track_start_client_code)(see_resume);
	VG_(track_stop_client_code)(see_pause);
	VG_(track_pre_deliver_signal)(see_signal);
	process_register();
}

VG_DETERMINE_INTERFACE_VERSION(describe)
