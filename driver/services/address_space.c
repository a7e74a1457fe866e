// SPDX-License-Identifier: GPL-2.0-only
/* A task's address space, with the areas that perf can find in it. */
#include <linux/mm.h>
#include <linux/sched/mm.h>
#include <linux/sched/task.h>
#include <linux/slab.h>

#include "shim.h"

#define NO_FAILURE (GFP_KERNEL | __GFP_NOFAIL)

/* Newer kernels declare the member const, and the helpers that write it change often. */
void shim_set_vm_flags(struct vm_area_struct *vma, unsigned long flags)
{
	memcpy((void *)&vma->vm_flags, &flags, sizeof(flags));
}

void shim_vma_init(struct vm_area_struct *vma, struct mm_struct *mm, struct file *file,
		   unsigned long start, unsigned long size, unsigned long flags)
{
	vma->vm_mm = mm;
	vma->vm_file = file;
	vma->vm_start = start;
	vma->vm_end = start + size;
	shim_set_vm_flags(vma, flags);
}

void shim_vma_describe(struct vm_area_struct *vma, struct mm_struct *mm,
		       const struct linux_map *map)
{
	const unsigned long flags = (map->readable ? VM_READ : 0) | (map->writable ? VM_WRITE : 0) |
				    (map->executable ? VM_EXEC : 0) |
				    (map->locked ? VM_LOCKED : 0) |
				    (map->shared ? VM_SHARED | VM_MAYSHARE : 0);
	struct file *file =
		map->path ? shim_file_at(map->path, MKDEV(map->major, map->minor), map->inode)
			  : NULL;

	shim_vma_init(vma, mm, file, map->start, map->size, flags);
	vma->vm_pgoff = map->offset >> PAGE_SHIFT;
}

struct linux_map shim_program_at(unsigned long base)
{
	return (struct linux_map){ base,
				   SIM_PROGRAM_SIZE,
				   .readable = true,
				   .executable = true,
				   .path = LINUX_PROGRAM_PATH,
				   .offset = LINUX_PROGRAM_OFFSET,
				   .major = LINUX_DISK_MAJOR,
				   .minor = LINUX_DISK_MINOR,
				   .inode = LINUX_PROGRAM_INODE };
}

struct mm_struct *shim_mm_create(void)
{
	struct mm_struct *mm = kzalloc(sizeof(*mm) + cpumask_size(), NO_FAILURE);

	atomic_set(&mm->mm_users, 1);
	mm->pgd = shim_pgd_create();
	mm->start_brk = LINUX_HEAP_BASE;
	mm->brk = LINUX_HEAP_BASE + PAGE_SIZE;
	mm->start_stack = LINUX_USER_SP;
	init_rwsem(&mm->mmap_lock);
	mt_init_flags(&mm->mm_mt, MT_FLAGS_LOCK_EXTERN);
	mt_set_external_lock(&mm->mm_mt, &mm->mmap_lock);
	return mm;
}

/* @vma takes the place of @area, which may be itself; NULL leaves a hole. */
static void store(struct mm_struct *mm, const struct vm_area_struct *area,
		  struct vm_area_struct *vma)
{
	MA_STATE(range, &mm->mm_mt, area->vm_start, area->vm_end - 1);

	/* The tree tries other flags first, and a failure here is not perf's to handle. */
	shim_spare_allocations(true);
	mas_store_gfp(&range, vma, NO_FAILURE);
	shim_spare_allocations(false);
}

#define for_each_area(vma, mm) \
	for (unsigned long next = 0; ((vma) = mt_find(&(mm)->mm_mt, &next, ULONG_MAX));)

struct vm_area_struct *shim_mm_map(struct mm_struct *mm, const struct linux_map *map)
{
	struct vm_area_struct *vma = kzalloc(sizeof(*vma), NO_FAILURE), *old;

	shim_vma_describe(vma, mm, map);
	for_each_area(old, mm) {
		if (old->vm_start != vma->vm_start &&
		    !(old->vm_file && old->vm_file == vma->vm_file &&
		      old->vm_flags & vma->vm_flags & VM_EXEC))
			continue;
		store(mm, old, NULL);
		kfree(old);
	}
	store(mm, vma, vma);
	if (map->executable)
		shim_map_page(mm, map->start, PAGE_SIZE);
	return vma;
}

struct mm_struct *shim_mm_copy(struct mm_struct *original)
{
	struct mm_struct *mm = shim_mm_create();
	struct vm_area_struct *vma;

	mmap_write_lock(original);
	down_write_nested(&mm->mmap_lock, SINGLE_DEPTH_NESTING);
	for_each_area(vma, original) {
		struct vm_area_struct *copy = kmemdup(vma, sizeof(*vma), NO_FAILURE);

		copy->vm_mm = mm;
		store(mm, copy, copy);
	}
	shim_copy_mappings(original, mm);
	up_write(&mm->mmap_lock);
	mmap_write_unlock(original);
	return mm;
}

struct mm_struct *get_task_mm(struct task_struct *task)
{
	task_lock(task);
	if (task->mm)
		mmget(task->mm);
	task_unlock(task);
	return task->mm;
}

void mmput(struct mm_struct *mm)
{
	struct vm_area_struct *vma;

	might_sleep();
	if (!atomic_dec_and_test(&mm->mm_users))
		return;
	mmap_write_lock(mm);
	shim_unmap_all(mm);
	for_each_area(vma, mm)
		kfree(vma);
	__mt_destroy(&mm->mm_mt);
	mmap_write_unlock(mm);
	free_page((unsigned long)mm->pgd);
	kfree(mm);
}

/* There is no vDSO, so perf names all memory without a file by its place. */
const char *arch_vma_name(struct vm_area_struct *vma)
{
	return NULL;
}
