// SPDX-License-Identifier: GPL-2.0-only
/* What the rest of the kernel asks of perf: counters of its own, and records of changed code. */
#include <linux/anon_inodes.h>
#include <linux/file.h>
#include <linux/perf_event.h>
#include <linux/poll.h>
#include <linux/bpf.h>
#include <linux/filter.h>

#include "interface.h"

static long reset(struct perf_event *event)
{
	const bool was_on = event->state >= PERF_EVENT_STATE_INACTIVE;

	perf_event_pause(event, true);
	if (was_on)
		perf_event_enable(event);
	return 0;
}

static long control_counter(struct file *file, unsigned int request, unsigned long argument)
{
	struct perf_event *event = file->private_data;

	switch (request) {
	case PERF_EVENT_IOC_ENABLE:
		perf_event_enable(event);
		return 0;
	case PERF_EVENT_IOC_DISABLE:
		perf_event_disable(event);
		return 0;
	case PERF_EVENT_IOC_RESET:
		return reset(event);
	case PERF_EVENT_IOC_REFRESH:
		return perf_event_refresh(event, argument);
	case PERF_EVENT_IOC_PERIOD:
		return perf_event_period(event, *(u64 *)argument);
	case PERF_EVENT_IOC_ID:
		*(u64 *)argument = event->id;
		return 0;
	default:
		return -ENOTTY;
	}
}

/* A pinned event is refused too while it is off its PMU. */
static bool is_local(const struct perf_event *event)
{
	return !event->attr.inherit && !event->attr.pinned &&
	       (event->hw.target ? event->hw.target == current : event->cpu == shim_cpu_number);
}

/* The count and both times. The first way is for the event's own task or CPU. */
static ssize_t read_counter(struct file *file, char __user *buffer, size_t size, loff_t *position)
{
	struct perf_event *event = file->private_data;
	u64 *values = (u64 *)buffer;
	int error;

	if (size < 3 * sizeof(*values))
		return -ENOSPC;
	if (event->state == PERF_EVENT_STATE_ERROR)
		return 0;
	error = perf_event_read_local(event, &values[0], &values[1], &values[2]);
	if (error && is_local(event))
		return error;
	if (error)
		values[0] = perf_event_read_value(event, &values[1], &values[2]);
	return 3 * sizeof(*values);
}

static __poll_t poll_counter(struct file *file, poll_table *table)
{
	return 0;
}

static int release_counter(struct inode *inode, struct file *file)
{
	return perf_event_release_kernel(file->private_data);
}

static void report_overflow(struct perf_event *event, struct perf_sample_data *data,
			    struct pt_regs *regs)
{
	shim_emit(
		(struct linux_event){ LINUX_WAKEUP, .fd = (long)event->overflow_handler_context });
}

static long open_counter(struct perf_event_attr *attr, int pid, int cpu)
{
	static const struct file_operations operations = {
		.unlocked_ioctl = control_counter,
		.read = read_counter,
		.poll = poll_counter,
		.release = release_counter,
	};
	struct task_struct *task = shim_task_with(pid);
	struct perf_event *event;
	struct file *file;
	long fd;

	if (pid >= 0 && !task)
		return -ESRCH;
	fd = get_unused_fd_flags(0);
	event = perf_event_create_kernel_counter(attr, cpu, task, report_overflow, (void *)fd);
	if (IS_ERR(event)) {
		put_unused_fd(fd);
		return PTR_ERR(event);
	}
	shim_spare_allocations(true);
	file = anon_inode_getfile("[kernel counter]", &operations, event, 0);
	shim_spare_allocations(false);
	fd_install(fd, file);
	return fd;
}

long shim_open_in_kernel(unsigned int cpu, void *attr, int pid, int event_cpu)
{
	const unsigned int previous = shim_enter_kernel(cpu);
	const long result = open_counter(attr, pid, event_cpu);

	shim_leave_kernel(previous);
	return result;
}

static void change_program(const struct linux_text_change *change)
{
	static struct bpf_prog main, sub, *functions[] = { &main, &sub };
	static struct bpf_prog_aux aux[ARRAY_SIZE(functions)];

	for (unsigned int i = 0; i < ARRAY_SIZE(functions); i++) {
		functions[i]->aux = &aux[i];
		functions[i]->bpf_func = (void *)change->address + i * change->new_size;
		functions[i]->jited_len = change->new_size;
		strscpy(aux[i].ksym.name, change->name, sizeof(aux[i].ksym.name));
	}
	aux->id = change->program_id;
	aux->func = functions;
	aux->func_cnt = ARRAY_SIZE(functions);
	memcpy(main.tag, &change->program_tag, sizeof(change->program_tag));
	perf_event_bpf_event(
		&main, change->removes ? PERF_BPF_EVENT_PROG_UNLOAD : PERF_BPF_EVENT_PROG_LOAD, 0);
}

void shim_change_text(unsigned int cpu, const struct linux_text_change *change)
{
	const unsigned int previous = shim_enter_kernel(cpu);

	if (change->program_id)
		change_program(change);
	else if (change->name)
		perf_event_ksymbol(PERF_RECORD_KSYMBOL_TYPE_OOL, change->address, change->new_size,
				   change->removes, change->name);
	else
		perf_event_text_poke((void *)change->address, change->old_bytes, change->old_size,
				     change->new_bytes, change->new_size);
	shim_leave_kernel(previous);
}
