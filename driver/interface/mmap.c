// SPDX-License-Identifier: GPL-2.0-only
/* The system calls on mappings of a perf file. */
#include <linux/file.h>
#include <linux/mm.h>
#include <linux/sched/mm.h>

#include "interface.h"

long shim_mmap(unsigned int cpu, const struct linux_mmap *request, struct linux_mapping **result)
{
	const unsigned int previous = shim_enter_kernel(cpu);
	struct file *file = fget(request->fd);
	long error = -EBADF;

	if (file) {
		mmap_write_lock(current->mm);
		error = shim_map_file(file, request, result);
		mmap_write_unlock(current->mm);
	}
	shim_leave_kernel(previous);
	return error;
}

void shim_munmap(unsigned int cpu, struct linux_mapping *mapping)
{
	struct mm_struct *mm = shim_mapping_mm(mapping);
	unsigned int previous;

	/* The caller stands for a thread of that process, whose other threads may exit meanwhile.
	 */
	mmget(mm);
	previous = shim_enter_kernel(cpu);
	/* munmap() has given up the right to write by the time that it tells the file. */
	mmap_read_lock(mm);
	shim_unmap(mapping);
	mmap_read_unlock(mm);
	mmput(mm);
	shim_leave_kernel(previous);
}

static long change_end(unsigned int cpu, struct linux_mapping *mapping, unsigned long first,
		       long (*change)(struct linux_mapping *mapping, unsigned long first))
{
	struct mm_struct *mm = shim_mapping_mm(mapping);
	const unsigned int previous = shim_enter_kernel(cpu);
	long error;

	mmap_write_lock(mm);
	error = change(mapping, first);
	mmap_write_unlock(mm);
	shim_leave_kernel(previous);
	return error;
}

long shim_munmap_end(unsigned int cpu, struct linux_mapping *mapping, unsigned long first)
{
	return change_end(cpu, mapping, first, shim_unmap_end);
}

long shim_mremap(unsigned int cpu, struct linux_mapping *mapping, unsigned long first)
{
	return change_end(cpu, mapping, first, shim_move_end);
}

long shim_pinned_pages(int pid)
{
	return atomic64_read(&shim_task_with(pid)->mm->pinned_vm);
}
