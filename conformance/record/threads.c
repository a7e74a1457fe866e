// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/threads.h"

#include "conformance/record/header.h"
#include "conformance/record/ring.h"
#include "sim/execute.h"

/* Long enough for perf, whose times are rounded, to see on which side of a record a trace lies. */
#define GAP_CYCLES 1000

static const struct linux_processes *kernel_of(const struct threads *threads)
{
	return threads->recording->kernel->processes;
}

void threads_init(struct threads *threads, struct recording *recording)
{
	*threads = (struct threads){ recording, .by_tid = g_hash_table_new(NULL, NULL) };
}

struct thread *threads_find(const struct threads *threads, int tid)
{
	return g_hash_table_lookup(threads->by_tid, GINT_TO_POINTER(tid));
}

/*
 * On most big cores Intel's handler restarts the counters before it unmasks their LVT entry. The
 * model drops a PMI in between, and the counter that caused it would never be reloaded.
 */
static void repeat_masked_pmi(struct recording *recording)
{
	const uint64_t causes = DRY_GLOBAL_COUNTERS | DRY_GLOBAL_PEBS_BUFFER | DRY_GLOBAL_ARCH_PEBS;
	struct sim_cpu *cpu = recording_cpu(recording);

	if (recording->pmi_was_masked && cpu->counters.global_status & causes)
		recording->machine.attention |= sim_signal_pmi(cpu);
	recording->pmi_was_masked = false;
}

void threads_serve(struct threads *threads)
{
	struct recording *recording = threads->recording;

	do {
		recording->machine.attention = false;
		recording->kernel->take_interrupts();
		ring_count(recording->ring, threads->current ? &threads->current->stalls : NULL);
		if (recording->woken)
			ring_drain(recording->ring);
		repeat_masked_pmi(recording);
	} while (recording->machine.attention);
}

static void set_current(struct threads *threads, struct thread *thread)
{
	threads->current = thread;
	threads->recording->code = thread ? &thread->process->code : NULL;
}

static void enter_kernel(struct threads *threads, enum sim_vector vector)
{
	struct sim_cpu *cpu = recording_cpu(threads->recording);

	if (!cpu->depth)
		sim_interrupt(cpu, vector);
}

static void let_time_pass(struct threads *threads)
{
	sim_pass_time(&threads->recording->machine, GAP_CYCLES);
	threads_serve(threads);
}

/* Every switch goes through the idle task, so that each turn of a thread has its own timestamp. */
void threads_idle(struct threads *threads)
{
	struct recording *recording = threads->recording;

	enter_kernel(threads, SIM_VECTOR_RESCHEDULE);
	if (!threads->current)
		return;
	kernel_of(threads)->switch_to(RECORDING_CPU, NULL);
	/* A switch empties the PEBS buffer, whose samples are still this thread's. */
	ring_count(recording->ring, &threads->current->stalls);
	set_current(threads, NULL);
	if (recording_is_by_thread(recording))
		ring_drain(recording->ring);
	let_time_pass(threads);
}

/* Leaves the CPU in the kernel. */
static void become(struct threads *threads, struct thread *thread)
{
	enter_kernel(threads, SIM_VECTOR_RESCHEDULE);
	if (threads->current == thread)
		return;
	threads_idle(threads);
	ring_set_thread(threads->recording->ring, thread->tid, thread->queue);
	kernel_of(threads)->switch_to(RECORDING_CPU, thread->task);
	set_current(threads, thread);
}

void threads_resume(struct threads *threads, struct thread *thread, uint64_t address)
{
	struct sim_cpu *cpu = recording_cpu(threads->recording);

	if (threads->current == thread)
		enter_kernel(threads, SIM_VECTOR_PAGE_FAULT);
	become(threads, thread);
	cpu->task->ip = address;
	kernel_of(threads)->leave(RECORDING_CPU);
	threads_serve(threads);
}

/* What perf learns next must come after all of the trace so far, and before all that follows. */
static void begin_change(struct threads *threads, struct thread *thread)
{
	threads_idle(threads);
	become(threads, thread);
}

static void end_change(struct threads *threads)
{
	let_time_pass(threads);
	threads_idle(threads);
}

static struct thread *add_thread(struct threads *threads, struct process *process, int tid,
				 struct linux_thread *task)
{
	struct thread *thread = g_new(struct thread, 1);

	*thread = (struct thread){ tid, process, task, .queue = threads->ever++ };
	process->threads++;
	g_hash_table_insert(threads->by_tid, GINT_TO_POINTER(tid), thread);
	return thread;
}

static struct process *new_process(int pid)
{
	struct process *process = g_new0(struct process, 1);

	process->pid = pid;
	return process;
}

static struct thread *adopt_first(struct threads *threads, int pid)
{
	struct recording *recording = threads->recording;
	struct process *process = new_process(pid);

	recording->first_pid = pid;
	header_write_records(recording);
	code_init(&process->code);
	return add_thread(threads, process, pid, kernel_of(threads)->adopt(recording->first_task));
}

static gboolean is_in_process(G_GNUC_UNUSED void *tid, void *thread, void *pid)
{
	return ((const struct thread *)thread)->process->pid == GPOINTER_TO_INT(pid);
}

struct thread *threads_find_in(const struct threads *threads, int pid)
{
	return g_hash_table_find(threads->by_tid, is_in_process, GINT_TO_POINTER(pid));
}

/* Whichever thread called exec, only one is left, and it has the pid. */
static struct thread *survivor_of(struct threads *threads, int pid)
{
	struct thread *thread;

	while ((thread = threads_find_in(threads, pid)) && thread->process->threads > 1)
		threads_exit(threads, thread);
	if (!thread || thread->tid == pid)
		return thread;
	threads_idle(threads);
	g_hash_table_remove(threads->by_tid, GINT_TO_POINTER(thread->tid));
	g_hash_table_insert(threads->by_tid, GINT_TO_POINTER(pid), thread);
	thread->tid = pid;
	thread->queue = threads->ever++;
	return thread;
}

struct thread *threads_exec(struct threads *threads, int pid, const char *name)
{
	struct thread *thread =
		threads->ever ? survivor_of(threads, pid) : adopt_first(threads, pid);

	if (!thread)
		return NULL;
	begin_change(threads, thread);
	code_clear(&thread->process->code);
	code_init(&thread->process->code);
	kernel_of(threads)->exec(RECORDING_CPU, pid, name);
	end_change(threads);
	return thread;
}

struct thread *threads_clone(struct threads *threads, struct thread *parent, int tid,
			     bool same_process)
{
	struct thread *killed = threads_find(threads, tid);
	struct process *process = parent->process;
	struct linux_thread *task;

	if (killed && killed != parent)
		threads_exit(threads, killed);
	if (threads->recording->first_thread_only)
		recording_say(RECORD_WARNING,
			      "only the first thread is recorded, and the program starts others");
	else if (recording_merges_threads(threads->recording))
		recording_say(RECORD_WARNING, "this trace has no timestamps, so perf will show all "
					      "threads as the first");
	become(threads, parent);
	task = kernel_of(threads)->clone(RECORDING_CPU, tid, same_process);
	if (!task)
		recording_end(RECORD_ERROR, "the kernel cannot pass the events on to thread %d",
			      tid);
	end_change(threads);
	if (!same_process) {
		process = new_process(tid);
		code_copy(&process->code, &parent->process->code);
	}
	return add_thread(threads, process, tid, task);
}

void threads_rename(struct threads *threads, struct thread *thread, const char *name)
{
	begin_change(threads, thread);
	kernel_of(threads)->rename(RECORDING_CPU, name);
	end_change(threads);
}

void threads_map(struct threads *threads, struct thread *thread, const struct linux_map *map)
{
	if (map->executable)
		threads_idle(threads);
	become(threads, thread);
	kernel_of(threads)->map(RECORDING_CPU, map);
	if (map->executable)
		end_change(threads);
	else
		threads_serve(threads);
}

void threads_exit(struct threads *threads, struct thread *thread)
{
	struct process *process = thread->process;

	begin_change(threads, thread);
	if (!threads->recording->first_thread_only || thread->tid == threads->recording->first_pid)
		stalls_see_exit(threads->recording, &thread->stalls);
	kernel_of(threads)->exit(RECORDING_CPU);
	set_current(threads, NULL);
	let_time_pass(threads);
	g_hash_table_remove(threads->by_tid, GINT_TO_POINTER(thread->tid));
	g_free(thread);
	if (--process->threads)
		return;
	code_clear(&process->code);
	g_free(process);
}
