// SPDX-License-Identifier: GPL-2.0-only
/* Which records are due when a task forks, execs, exits, maps, switches and so on. */
#include <sys/mman.h>

#include "conformance/harness/enablement.h"
#include "conformance/harness/monitor.h"
#include "conformance/monitors/records.h"

#define SET(due, field, value) record_set(&(due)->record, FIELD_##field, value)

enum interest {
	NONE,
	PERHAPS, /* the manual does not promise the record, but Linux sends it */
	SURE,
};

struct occasion {
	const struct task *task;
	unsigned int cpu;
	const struct user_call *call; /* NULL for a switch */
	/* Fills in the record that @opened is to get. */
	enum interest (*describe)(const struct occasion *occasion, const struct opened *opened,
				  struct due_record *due);
	const struct task *other; /* of a switch */
	bool leaves;
};

/* In the call that is under way. */
static bool lacks_memory;

static void begin_record(struct due_record *due, uint32_t type, uint16_t misc,
			 const struct task *task)
{
	due->record.type = type;
	SET(due, misc, misc);
	SET(due, pid, task->process->pid);
	SET(due, tid, task->pid);
}

static void set_name(struct due_record *due, const char *name)
{
	due->record.tail = (const uint8_t *)name;
	due->record.tail_size = strlen(name) + 1;
}

static enum interest describe_comm(const struct occasion *occasion, const struct opened *opened,
				   struct due_record *due)
{
	const bool by_exec = occasion->call->kind == CALL_EXEC;

	begin_record(due, PERF_RECORD_COMM, by_exec ? PERF_RECORD_MISC_COMM_EXEC : 0,
		     occasion->task);
	if (by_exec && !opened->attr.comm_exec)
		due->unknown_misc |= PERF_RECORD_MISC_COMM_EXEC;
	set_name(due, occasion->call->name);
	return opened->attr.comm ? SURE : NONE;
}

static void describe_file(const struct linux_map *map, const struct opened *opened,
			  struct due_record *due)
{
	SET(due, prot,
	    PROT_READ | (map->writable ? PROT_WRITE : 0) | (map->executable ? PROT_EXEC : 0));
	SET(due, flags, (map->shared ? MAP_SHARED : MAP_PRIVATE) | (map->locked ? MAP_LOCKED : 0));
	if (opened->attr.build_id && map->path) {
		due->record.values[FIELD_misc] |= PERF_RECORD_MISC_MMAP_BUILD_ID;
		SET(due, build_id_size, LINUX_BUILD_ID_SIZE);
		SET(due, build_id, map->inode * (UINT64_MAX / UINT8_MAX));
		return;
	}
	if (lacks_memory)
		return;
	SET(due, maj, map->major);
	SET(due, min, map->minor);
	SET(due, ino, map->inode);
	SET(due, ino_generation, map->path ? LINUX_INODE_GENERATION : 0);
}

static const char *name_of(const struct linux_map *map)
{
	if (lacks_memory && map->path)
		return "//enomem";
	if (map->start == LINUX_HEAP_BASE)
		return "[heap]";
	return map->start + map->size == LINUX_STACK_END ? "[stack]" : map->path ?: "//anon";
}

static enum interest describe_map(const struct occasion *occasion, const struct opened *opened,
				  struct due_record *due)
{
	const struct perf_event_attr *attr = &opened->attr;
	const struct linux_map *map = occasion->call->map;

	begin_record(due, attr->mmap2 ? PERF_RECORD_MMAP2 : PERF_RECORD_MMAP,
		     map->executable ? 0 : PERF_RECORD_MISC_MMAP_DATA, occasion->task);
	SET(due, addr, map->start);
	SET(due, len, map->size);
	SET(due, pgoff, map->offset);
	set_name(due, name_of(map));
	if (attr->mmap2)
		describe_file(map, opened, due);
	if (map->executable ? attr->mmap : attr->mmap_data)
		return SURE;
	return map->executable && attr->mmap2 ? PERHAPS : NONE;
}

static enum interest interest_in_tasks(const struct perf_event_attr *attr)
{
	if (attr->task)
		return SURE;
	return attr->comm || attr->mmap || attr->mmap2 || attr->mmap_data ? PERHAPS : NONE;
}

static enum interest describe_fork(const struct occasion *occasion, const struct opened *opened,
				   struct due_record *due)
{
	begin_record(due, PERF_RECORD_FORK, 0, occasion->call->child);
	SET(due, ppid, occasion->task->process->pid);
	SET(due, ptid, occasion->task->pid);
	return interest_in_tasks(&opened->attr);
}

/* An exec that takes the task's events away counts as its exit. */
static enum interest describe_exit(const struct occasion *occasion, const struct opened *opened,
				   struct due_record *due)
{
	const struct task *parent = occasion->task->parent;

	begin_record(due, PERF_RECORD_EXIT, 0, occasion->task);
	SET(due, ppid, parent ? parent->pid : 0);
	return MIN(interest_in_tasks(&opened->attr),
		   occasion->call->kind == CALL_EXIT ? SURE : PERHAPS);
}

/* It comes from whichever CPU the child ends on. */
static enum interest describe_read(const struct occasion *occasion, const struct opened *opened,
				   struct due_record *due)
{
	begin_record(due, PERF_RECORD_READ, 0, occasion->task);
	return opened->attr.inherit_stat && opened->state.was_inherited ? PERHAPS : NONE;
}

static enum interest describe_namespaces(const struct occasion *occasion,
					 const struct opened *opened, struct due_record *due)
{
	const struct task *task = occasion->call->child ?: occasion->task;

	begin_record(due, PERF_RECORD_NAMESPACES, 0, task);
	SET(due, mnt_dev, LINUX_NAMESPACE_MINOR);
	SET(due, mnt_ino, task->namespace);
	return opened->attr.namespaces ? SURE : NONE;
}

static enum interest describe_text(const struct occasion *occasion, const struct opened *opened,
				   struct due_record *due)
{
	static uint8_t code[UINT8_MAX];
	const struct linux_text_change *change = occasion->call->text;

	due->record.type = change->name ? PERF_RECORD_KSYMBOL : PERF_RECORD_TEXT_POKE;
	SET(due, addr, change->address);
	if (change->name) {
		SET(due, len, change->new_size);
		SET(due, ksym_type,
		    change->program_id ? PERF_RECORD_KSYMBOL_TYPE_BPF
				       : PERF_RECORD_KSYMBOL_TYPE_OOL);
		SET(due, flags, change->removes ? PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER : 0);
		set_name(due, change->name);
	} else {
		SET(due, old_len, change->old_size);
		SET(due, new_len, change->new_size);
		memcpy(mempcpy(code, change->old_bytes, change->old_size), change->new_bytes,
		       change->new_size);
		due->record.tail = code;
		due->record.tail_size = change->old_size + change->new_size;
	}
	if (!(change->name ? opened->attr.ksymbol : opened->attr.text_poke))
		return NONE;
	return opened->unprivileged ? PERHAPS : SURE;
}

static enum interest describe_subprogram(const struct occasion *occasion,
					 const struct opened *opened, struct due_record *due)
{
	const enum interest interest = describe_text(occasion, opened, due);

	due->record.values[FIELD_addr] += occasion->call->text->new_size;
	return interest;
}

static enum interest describe_program(const struct occasion *occasion, const struct opened *opened,
				      struct due_record *due)
{
	const struct linux_text_change *change = occasion->call->text;

	due->record.type = PERF_RECORD_BPF_EVENT;
	SET(due, bpf_type, change->removes ? PERF_BPF_EVENT_PROG_UNLOAD : PERF_BPF_EVENT_PROG_LOAD);
	SET(due, flags, 0);
	SET(due, prog_id, change->program_id);
	SET(due, tag, change->program_tag);
	if (!opened->attr.bpf_event)
		return NONE;
	return opened->unprivileged ? PERHAPS : SURE;
}

static enum interest describe_switch(const struct occasion *occasion, const struct opened *opened,
				     struct due_record *due)
{
	const struct task *task = occasion->task, *other = occasion->other;
	const bool preempted = occasion->leaves && task && !task->sleeps;

	due->record.type = opened->task ? PERF_RECORD_SWITCH : PERF_RECORD_SWITCH_CPU_WIDE;
	SET(due, misc,
	    (occasion->leaves ? PERF_RECORD_MISC_SWITCH_OUT : 0) |
		    (preempted ? PERF_RECORD_MISC_SWITCH_OUT_PREEMPT : 0));
	if (!task)
		due->unknown_misc |= PERF_RECORD_MISC_SWITCH_OUT_PREEMPT;
	if (!opened->task) {
		SET(due, next_prev_pid, other ? other->process->pid : 0);
		if (!other || !other->exiting) /* else it may have been reaped */
			SET(due, next_prev_tid, other ? other->pid : 0);
	}
	return opened->attr.context_switch ? SURE : NONE;
}

/* A switch may be part of a call that changes the event. Any other occasion is such a call. */
static bool is_surely_on(const struct occasion *occasion, const struct opened *opened)
{
	const uint32_t on =
		occasion->call ? enablement_asked(opened).least : opened->interval.on.least;

	return enablement_includes(opened, on, occasion->task) && !enablement_may_end(opened);
}

/* Linux also tells a member whose leader is disabled. */
static void announce(struct harness *harness, const struct occasion *occasion)
{
	for_each_live(opened, harness) {
		const bool ends_child = occasion->describe == describe_read;
		struct due_record due;
		enum interest interest;

		if (!ends_child && !(opened_watches_cpu(opened, occasion->cpu) &&
				     enablement_includes(opened, opened->interval.perhaps_itself_on,
							 occasion->task)))
			continue;
		due = (struct due_record){ opened, .task = occasion->task, .cpu = occasion->cpu,
					   .unknown_misc = PERF_RECORD_MISC_CPUMODE_MASK };
		interest = occasion->describe(occasion, opened, &due);
		due.sure = interest == SURE && is_surely_on(occasion, opened);
		if (interest != NONE)
			records_expect(harness, &due);
	}
}

static void announce_call(struct harness *harness, const struct user_call *call,
			  enum interest (*describe)(const struct occasion *occasion,
						    const struct opened *opened,
						    struct due_record *due))
{
	announce(harness, &(struct occasion){ call->task, call->cpu, call, .describe = describe });
}

/* An exit is told to the events that the task had, and all else to those that it has afterwards. */
static void see_call(struct harness *harness, const struct user_call *call)
{
	lacks_memory &= call->returned;
	if (call->kind == CALL_EXIT && !call->returned) {
		announce_call(harness, call, describe_exit);
		announce_call(harness, call, describe_read);
	}
	if (!call->returned || call->failed)
		return;
	if (call->kind == CALL_EXEC)
		announce_call(harness, call, describe_read);
	if (call->setuid)
		announce_call(harness, call, describe_exit);
	if (call->name)
		announce_call(harness, call, describe_comm);
	if (call->map)
		announce_call(harness, call, describe_map);
	if (call->child)
		announce_call(harness, call, describe_fork);
	if (call->child || call->kind == CALL_UNSHARE)
		announce_call(harness, call, describe_namespaces);
	if (call->text)
		announce_call(harness, call, describe_text);
	if (call->text && call->text->program_id) {
		announce_call(harness, call, describe_subprogram);
		announce_call(harness, call, describe_program);
	}
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct task *previous = harness->preceding[event->cpu],
			  *next = harness->running[event->cpu];

	lacks_memory |= event->kind == LINUX_ALLOCATION_FAILED;
	if (event->kind != LINUX_SWITCH)
		return;
	announce(harness,
		 &(struct occasion){ previous, event->cpu, NULL, describe_switch, next, true });
	announce(harness,
		 &(struct occasion){ next, event->cpu, NULL, describe_switch, previous, false });
}

const struct monitor monitor_side_band = { .kernel = see_kernel, .call = see_call };
