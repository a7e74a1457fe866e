// SPDX-License-Identifier: GPL-2.0-only
/* linux_interface.processes */
#include <linux/mm.h>
#include <linux/perf_event.h>
#include <linux/sched/mm.h>
#include <linux/sched/task.h>

#include "interface.h"

/* A struct linux_thread is a task, to a caller that has no kernel headers. */
static struct task_struct *task_of(struct linux_thread *thread)
{
	return (struct task_struct *)thread;
}

static void act_on(unsigned int cpu)
{
	shim_switch_cpu(cpu);
	shim_begin_operation();
}

static struct linux_thread *adopt(int pid)
{
	struct task_struct *task = shim_task_with(pid);

	shim_task_make_foreign(task);
	return (struct linux_thread *)task;
}

static void switch_task(unsigned int cpu, struct linux_thread *thread)
{
	act_on(cpu);
	shim_switch_to(task_of(thread));
}

static struct linux_thread *clone_task(unsigned int cpu, int tid, bool same_process)
{
	struct task_struct *task;

	act_on(cpu);
	task = shim_task_clone(tid, same_process);
	return IS_ERR(task) ? NULL : (struct linux_thread *)task;
}

static void exec_program(unsigned int cpu, int pid, const char *name)
{
	act_on(cpu);
	current->pid = pid;
	current->tgid = pid;
	shim_task_replace_mm(shim_mm_create(), name, false);
}

static void rename_task(unsigned int cpu, const char *name)
{
	act_on(cpu);
	strscpy_pad(current->comm, name, sizeof(current->comm));
	perf_event_comm(current, false);
}

/* perf keeps nothing of a mapping but its filters' addresses, so this one need not last. */
static void map_area(unsigned int cpu, const struct linux_map *map)
{
	struct vm_area_struct vma = {};

	act_on(cpu);
	shim_vma_describe(&vma, current->mm, map);
	mmap_write_lock(current->mm);
	perf_event_mmap(&vma);
	mmap_write_unlock(current->mm);
}

static void exit_task(unsigned int cpu)
{
	act_on(cpu);
	shim_task_exit();
}

static void leave_kernel(unsigned int cpu)
{
	act_on(cpu);
	shim_leave_kernel(cpu);
}

const struct linux_processes shim_processes = {
	.adopt = adopt,
	.add_file = shim_file_add,
	.switch_to = switch_task,
	.clone = clone_task,
	.exec = exec_program,
	.rename = rename_task,
	.map = map_area,
	.exit = exit_task,
	.leave = leave_kernel,
};
