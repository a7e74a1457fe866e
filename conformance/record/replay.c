// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/replay.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/sysmacros.h>

#include "conformance/record/jit.h"
#include "conformance/record/ring.h"
#include "conformance/record/runs.h"

#define READ_SIZE (1 << 16)

struct replay {
	struct recording *recording;
	struct threads threads;
	struct stream_header sender;
	struct thread *thread; /* the sender, if it is known */
	uint64_t instructions;
	unsigned int killed; /* threads whose process has gone without their exit */
	bool stopped;
};

/* Padded with zeros, so that a short one reads as whole and its text ends. */
union message {
	char text[STREAM_CHUNK_SIZE];
	int32_t child;
	struct stream_parent parent;
	struct stream_end end;
	struct stream_code code;
	struct {
		struct stream_map map;
		char path[STREAM_MAX_TEXT + 1];
	};
};

static void see_start(struct replay *replay, const char *name)
{
	const struct recording *recording = replay->recording;
	const bool merges = recording_merges_threads(recording);

	if (replay->threads.ever && replay->sender.pid == recording->first_pid &&
	    (merges || (recording_is_by_thread(recording) && recording->request.snapshot)))
		recording_say(RECORD_WARNING, "this trace has no timestamps, so perf will misread "
					      "what ran before the program's exec");
	else if (replay->threads.ever && merges && !recording->first_thread_only)
		recording_say(RECORD_WARNING, "this trace has no timestamps, so perf will misread "
					      "the programs that other processes execute");
	replay->thread = threads_exec(&replay->threads, replay->sender.pid, name);
}

static void see_birth(struct replay *replay, const struct stream_parent *told)
{
	struct thread *parent = threads_find(&replay->threads, told->tid);

	if (replay->thread && replay->thread->process->awaited) {
		replay->thread->process->awaited = false;
	} else if (parent) {
		parent->told_child = replay->sender.pid;
		replay->thread = threads_clone(&replay->threads, parent, replay->sender.pid, false);
	}
}

static void see_fork(struct replay *replay, int child)
{
	struct thread *parent = replay->thread;

	if (parent->told_child != child)
		threads_clone(&replay->threads, parent, child, false)->process->awaited = true;
	parent->told_child = 0;
}

/* Joins the lines, without the pid that begins some and the stack traces that follow. */
static char *cause_in(const char *log)
{
	g_autoptr(GRegex) clutter = g_regex_new("(\\s|(==|--)\\d+(==|--))+(host stacktrace.*)?",
						G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);

	return g_strstrip(g_regex_replace_literal(clutter, log, -1, 0, " ", 0, NULL));
}

static void see_failure(struct replay *replay, const char *log)
{
	const struct thread *thread = threads_find_in(&replay->threads, replay->sender.pid);
	g_autofree char *cause = cause_in(log);

	recording_say(RECORD_ERROR, "cannot trace process %d, as valgrind has failed: %s",
		      replay->sender.pid, *cause ? cause : "see its message above");
	if (thread)
		thread->process->failed = true;
}

/* Any other signal may come from outside, while valgrind is starting and cannot catch it. */
static bool is_crash(int signal)
{
	return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE;
}

/* The tracer reports each thread's exit, so a process with a thread left was killed. */
static void see_end(struct replay *replay, const struct stream_end *end)
{
	struct thread *thread = threads_find_in(&replay->threads, end->pid);

	if (thread && !thread->process->failed && (!end->signal || is_crash(end->signal)))
		recording_say(RECORD_ERROR,
			      "cannot trace process %d to its end: valgrind has crashed, or could "
			      "not start or reach drypmu after an exec",
			      end->pid);
	for (; thread; thread = threads_find_in(&replay->threads, end->pid)) {
		replay->killed += !thread->process->failed;
		threads_exit(&replay->threads, thread);
	}
	replay->thread = threads_find(&replay->threads, replay->sender.tid);
}

static void see_map(struct replay *replay, const struct stream_map *told, const char *path)
{
	const struct linux_map map = {
		.start = told->start,
		.size = told->size,
		.readable = told->readable,
		.writable = told->writable,
		.executable = told->executable,
		.path = *path ? path : NULL,
		.offset = told->offset,
		.major = major(told->device),
		.minor = minor(told->device),
		.inode = told->inode,
	};

	threads_map(&replay->threads, replay->thread, &map);
	jit_see_map(&replay->threads, replay->thread, told);
}

static bool see_code(struct replay *replay, const struct stream_code *told)
{
	if (told->size > sizeof(told->bytes))
		return false;
	if (replay->recording->samples)
		code_write(&replay->thread->process->code, told->address, told->bytes, told->size);
	if (told->unfiled)
		jit_see_code(&replay->threads, replay->thread, told);
	return true;
}

static bool see_thread_message(struct replay *replay, enum stream_kind kind,
			       const union message *message)
{
	switch (kind) {
	case STREAM_NAME:
		threads_rename(&replay->threads, replay->thread, message->text);
		return true;
	case STREAM_MAP:
		see_map(replay, &message->map, message->path);
		return true;
	case STREAM_THREAD:
		return threads_clone(&replay->threads, replay->thread, message->child, true);
	case STREAM_FORKED:
		see_fork(replay, message->child);
		return true;
	case STREAM_EXIT:
		threads_exit(&replay->threads, g_steal_pointer(&replay->thread));
		return true;
	case STREAM_CODE:
		return see_code(replay, &message->code);
	case STREAM_UNTRACED:
		recording_say(RECORD_ERROR, "cannot trace %s", message->text);
		replay->thread->process->failed = true;
		return true;
	case STREAM_WARNING:
		recording_say(RECORD_WARNING, "%s", message->text);
		return true;
	default:
		return false;
	}
}

static bool see_message(struct replay *replay, enum stream_kind kind, const void *body, size_t size)
{
	union message message;

	if (kind == STREAM_AT)
		return true;
	if (kind == STREAM_PIECE)
		return replay->thread && code_define(&replay->thread->process->code, body, size);
	memset(&message, 0, sizeof(message));
	memcpy(&message, body, size);
	if (kind == STREAM_STOP)
		replay->stopped = true;
	else if (kind == STREAM_SNAPSHOT && replay->threads.ever &&
		 replay->recording->request.snapshot)
		ring_take_snapshot(replay->recording->ring);
	else if (kind == STREAM_START)
		see_start(replay, message.text);
	else if (kind == STREAM_BORN)
		see_birth(replay, &message.parent);
	else if (kind == STREAM_REAPED)
		see_end(replay, &message.end);
	else if (kind == STREAM_FAILED)
		see_failure(replay, message.text);
	else if (kind != STREAM_SNAPSHOT)
		return replay->thread && see_thread_message(replay, kind, &message);
	return true;
}

static bool see_chunk(struct replay *replay, const uint32_t *word, const uint32_t *end)
{
	replay->thread = threads_find(&replay->threads, replay->sender.tid);
	while (word && word < end) {
		if (*word >> STREAM_COUNT_BITS)
			word = replay->thread ? runs_retire(&replay->threads, replay->thread, word,
							    end, &replay->instructions)
					      : NULL;
		else if (end - word >= 2 && word[1] <= end - word - 2 &&
			 see_message(replay, word[0], word + 2, word[1] * sizeof(*word)))
			word += 2 + word[1];
		else
			return false;
	}
	return word;
}

static void read_chunks(struct replay *replay, FILE *stream)
{
	uint32_t words[(STREAM_CHUNK_SIZE - sizeof(replay->sender)) / sizeof(uint32_t)];

	while (!replay->stopped && fread(&replay->sender, sizeof(replay->sender), 1, stream)) {
		const size_t count =
			(replay->sender.size - sizeof(replay->sender)) / sizeof(*words);

		if (count > G_N_ELEMENTS(words) ||
		    fread(words, sizeof(*words), count, stream) != count ||
		    !see_chunk(replay, words, words + count)) {
			recording_say(RECORD_ERROR,
				      "lost track of process %d, so the recording ends early",
				      replay->sender.pid);
			return;
		}
	}
}

uint64_t replay(struct recording *recording, int fd)
{
	static char buffer[READ_SIZE];
	struct replay replay = { .recording = recording };
	FILE *stream = fdopen(fd, "r");
	guint left;

	setvbuf(stream, buffer, _IOFBF, sizeof(buffer));
	threads_init(&replay.threads, recording);
	read_chunks(&replay, stream);
	fclose(stream);
	if (!replay.threads.ever)
		recording_end(RECORD_ERROR, "valgrind did not start the program");
	threads_idle(&replay.threads);
	left = replay.killed + g_hash_table_size(replay.threads.by_tid);
	if (left)
		recording_say(RECORD_LOSS,
			      "the recording lacks the end of %u thread%s: killed, not traced or "
			      "still running",
			      left, left > 1 ? "s" : "");
	return replay.instructions;
}
