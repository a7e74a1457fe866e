// SPDX-License-Identifier: GPL-2.0-or-later
#include "tools/record/tracer/process.h"

#include <pub_tool_basics.h>

#include <pub_tool_aspacemgr.h>
#include <pub_tool_libcbase.h>
#include <pub_tool_libcprint.h>
#include <pub_tool_tooliface.h>
#include <pub_tool_vkiscnums.h>
#include <pub_tool_xarray.h>

#include <pub_tool_clientstate.h>

#include "tools/record/tracer/channel.h"
#include "tools/record/tracer/core.h"
#include "tools/record/tracer/failure.h"
#include "tools/record/tracer/pieces.h"
#include "tools/record/tracer/stack.h"

#define NAME_SIZE 16
/* The low bits of a status from wait4() are the signal that killed, or all set for a stop. */
#define STATUS_SIGNAL 0x7f

static Bool exec_is_untraced;

/* Valgrind takes code from a file to be constant. A JIT may rewrite it through a second mapping. */
static void check_file_code(const HChar *file, const struct stream_map *map)
{
	HChar text[STREAM_MAX_TEXT];

	if (map->unfiled) {
		VG_(clo_smc_check) = SMC_CHECK_ALL;
	} else if (map->writable) {
		VG_(snprintf)
		(text, sizeof(text),
		 "the code of %s is writable; valgrind and perf will miss changes to it", file);
		channel_send(STREAM_WARNING, NULL, 0, text);
	}
}

static void see_protection(Addr start, SizeT size, Bool readable, Bool writable, Bool executable)
{
	const NSegment *segment = VG_(am_find_nsegment)(start);
	const HChar *file = segment ? VG_(am_get_filename)(segment) : NULL;
	struct stream_map map;

	VG_(memset)(&map, 0, sizeof(map));
	map.start = start;
	map.size = VG_PGROUNDUP(size);
	map.readable = readable;
	map.writable = writable;
	map.executable = executable;
	map.unfiled = pieces_is_unfiled(segment);
	if (file) {
		map.offset = segment->offset + (start - segment->start);
		map.device = segment->dev;
		map.inode = segment->ino;
	}
	channel_send(STREAM_MAP, &map, sizeof(map), file ? file : "");
	if (file && executable)
		check_file_code(file, &map);
}

static void see_mapping(Addr start, SizeT size, Bool readable, Bool writable, Bool executable,
			ULong debug_info)
{
	see_protection(start, size, readable, writable, executable);
}

static void see_move(Addr from, Addr to, SizeT size)
{
	const NSegment *segment = VG_(am_find_nsegment)(to);

	if (segment)
		see_protection(to, size, segment->hasR, segment->hasW, segment->hasX);
}

static void see_exit(ThreadId thread)
{
	channel_send(STREAM_EXIT, NULL, 0, NULL);
	channel_flush();
	channel_forget_thread();
}

/* Valgrind would fail to start such a program, so it is left to run on its own. */
static void check_exec(const HChar *path)
{
	uint8_t start[STREAM_ELF_START] = { 0 };
	struct vg_stat status;
	HChar text[STREAM_MAX_TEXT];
	const HChar *obstacle;
	Int fd;

	if (sr_isError(VG_(stat)(path, &status)) || !VKI_S_ISREG(status.mode))
		return;
	fd = VG_(fd_open)(path, VKI_O_RDONLY, 0);
	if (fd < 0)
		return;
	VG_(read)(fd, start, sizeof(start));
	VG_(close)(fd);
	obstacle = stream_elf_obstacle(start);
	if (!obstacle && (status.mode & (VKI_S_ISUID | VKI_S_ISGID)))
		obstacle = "set-user-ID or set-group-ID";
	if (!obstacle)
		return;
	VG_(snprintf)(text, sizeof(text), "%s, which is %s", path, obstacle);
	channel_send(STREAM_UNTRACED, NULL, 0, text);
	exec_is_untraced = VG_(clo_trace_children);
	VG_(clo_trace_children) = False;
}

/* The stream is flushed, because the call may block or wake another traced process. */
static void before_syscall(ThreadId thread, UInt number, UWord *arguments, UInt count)
{
	if (number == __NR_execve)
		check_exec((const HChar *)arguments[0]);
	if (number == __NR_execve || number == __NR_execveat)
		stack_pass_on_limit();
	channel_flush();
}

static void see_clone(UWord flags, int32_t child)
{
	const struct stream_parent parent = channel_sender();
	const Bool is_thread = (flags & (VKI_CLONE_VM | VKI_CLONE_VFORK)) == VKI_CLONE_VM;

	if (child) {
		channel_send(is_thread ? STREAM_THREAD : STREAM_FORKED, &child, sizeof(child),
			     NULL);
	} else {
		channel_forget_thread();
		channel_send(STREAM_BORN, &parent, sizeof(parent), NULL);
	}
	channel_flush();
}

static void send_end(Int pid, Int signal)
{
	const struct stream_end end = { pid, signal };

	channel_send(STREAM_REAPED, &end, sizeof(end), NULL);
}

static void see_wait4(Int pid, const Int *status)
{
	if (pid && status && (*status & STATUS_SIGNAL) != STATUS_SIGNAL)
		send_end(pid, *status & STATUS_SIGNAL);
}

static void see_waitid(const vki_siginfo_t *info)
{
	if (info && info->si_code >= VKI_CLD_EXITED && info->si_code <= VKI_CLD_DUMPED)
		send_end(info->_sifields._sigchld._pid,
			 info->si_code == VKI_CLD_EXITED ? 0 : info->_sifields._sigchld._status);
}

static void after_syscall(ThreadId thread, UInt number, UWord *arguments, UInt count, SysRes result)
{
	HChar name[NAME_SIZE] = "";

	if (exec_is_untraced)
		VG_(clo_trace_children) = True;
	exec_is_untraced = False;
	if (sr_isError(result)) {
		failure_check_syscall(number, arguments, sr_Err(result));
	} else if (number == __NR_wait4) {
		see_wait4(sr_Res(result), (const Int *)arguments[1]);
	} else if (number == __NR_waitid) {
		see_waitid((const vki_siginfo_t *)arguments[2]);
	} else if (number == __NR_clone || number == __NR_fork || number == __NR_vfork) {
		see_clone(number == __NR_clone ? arguments[0] : 0, sr_Res(result));
	} else if (number == __NR_prctl && arguments[0] == VKI_PR_SET_NAME) {
		VG_(strncpy)(name, (const HChar *)arguments[1], sizeof(name) - 1);
		channel_send(STREAM_NAME, NULL, 0, name);
	}
}

void process_register(void)
{
	VG_(needs_syscall_wrapper)(before_syscall, after_syscall);
	VG_(track_new_mem_startup)(see_mapping);
	VG_(track_new_mem_mmap)(see_mapping);
	VG_(track_change_mem_mprotect)(see_protection);
	VG_(track_copy_mem_remap)(see_move);
	VG_(track_pre_thread_ll_exit)(see_exit);
}

void process_start(void)
{
	channel_send(STREAM_START, NULL, 0, VG_(basename)(VG_(args_the_exename)));
}
