// SPDX-License-Identifier: GPL-2.0-only
/* What a task does to itself, with the hooks that perf has there. */
#include <linux/mm.h>
#include <linux/perf_event.h>
#include <linux/sched/signal.h>
#include <linux/sched/task_stack.h>

#include "interface.h"

long shim_fork(unsigned int cpu, bool thread)
{
	const unsigned int previous = shim_enter_kernel(cpu);
	const struct task_struct *child = shim_task_fork(thread);

	shim_leave_kernel(previous);
	return IS_ERR(child) ? PTR_ERR(child) : child->pid;
}

static void map_area(const struct linux_map *map)
{
	mmap_write_lock(current->mm);
	perf_event_mmap(shim_mm_map(current->mm, map));
	mmap_write_unlock(current->mm);
	if (map->path && map->executable)
		shim_task_jump(map->start);
}

void shim_exec(unsigned int cpu, uint64_t base, const char *name, bool setuid)
{
	const struct linux_map program = shim_program_at(base);
	const unsigned int previous = shim_enter_kernel(cpu);

	shim_task_replace_mm(shim_mm_create(), name, setuid);
	map_area(&program);
	shim_leave_kernel(previous);
}

void shim_map(unsigned int cpu, const struct linux_map *map)
{
	const unsigned int previous = shim_enter_kernel(cpu);

	map_area(map);
	shim_leave_kernel(previous);
}

void shim_exit(unsigned int cpu)
{
	const unsigned int previous = shim_enter_kernel(cpu);

	shim_task_exit();
	shim_leave_kernel(previous);
}

void shim_rename(unsigned int cpu, const char *name)
{
	const unsigned int previous = shim_enter_kernel(cpu);

	strscpy_pad(current->comm, name, sizeof(current->comm));
	perf_event_comm(current, false);
	shim_leave_kernel(previous);
}

void shim_unshare(unsigned int cpu)
{
	static unsigned int last_inode = LINUX_NAMESPACE_INODE;
	const unsigned int previous = shim_enter_kernel(cpu);

	*shim_task_namespace(current) = ++last_inode;
	perf_event_namespaces(current);
	shim_leave_kernel(previous);
}

void shim_fault(unsigned int cpu, const struct linux_fault *fault)
{
	const unsigned int previous =
		fault->in_kernel ? shim_enter_kernel(cpu) : shim_enter_by_fault(cpu);
	struct shim_registers kernel;
	struct pt_regs *regs = fault->in_kernel ? &kernel.regs : task_pt_regs(current);

	shim_save_registers(&kernel);
	perf_sw_event(PERF_COUNT_SW_PAGE_FAULTS, 1, regs, fault->address);
	shim_map_page(current->mm, fault->address, fault->page_size);
	if (fault->major)
		perf_sw_event(PERF_COUNT_SW_PAGE_FAULTS_MAJ, 1, regs, fault->address);
	else
		perf_sw_event(PERF_COUNT_SW_PAGE_FAULTS_MIN, 1, regs, fault->address);
	shim_leave_kernel(previous);
}

long shim_prctl(unsigned int cpu, bool enable)
{
	const unsigned int previous = shim_enter_kernel(cpu);
	const long result = enable ? perf_event_task_enable() : perf_event_task_disable();

	shim_leave_kernel(previous);
	return result;
}

void shim_set_memlock_limit(int pid, uint64_t bytes)
{
	shim_task_with(pid)->signal->rlim[RLIMIT_MEMLOCK].rlim_cur = bytes;
}
