// SPDX-License-Identifier: GPL-2.0-only
/* Mappings of a perf file. Pages that perf does not map itself are faulted in at once. */
#include <linux/file.h>
#include <linux/mm.h>
#include <linux/slab.h>

#include <asm/io.h>

#include "shim.h"

/* Nothing is accessed by its user address, so all mappings can have the same one. */
#define USER_ADDRESS 0x7f0000000000UL

struct linux_mapping {
	struct list_head entry;
	struct linux_mapping *rest; /* what was split off it, and is unmapped with it */
	struct vm_area_struct vma;
	unsigned long page_count;
	struct page **pages; /* on the host's heap, as a case may ask for more than there is RAM */
};

static LIST_HEAD(mappings);

struct mm_struct *shim_mapping_mm(const struct linux_mapping *mapping)
{
	return mapping->vma.vm_mm;
}

void shim_mapping_clear(struct vm_area_struct *vma)
{
	struct linux_mapping *mapping = container_of(vma, struct linux_mapping, vma);

	/* A mapping by frame number holds no references. */
	while (mapping->page_count && !(vma->vm_flags & VM_PFNMAP))
		put_page(mapping->pages[--mapping->page_count]);
	mapping->page_count = 0;
}

/* Nothing here checks a page's protection. */
pgprot_t vm_get_page_prot(vm_flags_t vm_flags)
{
	return __pgprot(0);
}

int remap_pfn_range(struct vm_area_struct *vma, unsigned long addr, unsigned long pfn,
		    unsigned long size, pgprot_t prot)
{
	struct linux_mapping *mapping = container_of(vma, struct linux_mapping, vma);

	might_sleep();
	if (addr != vma->vm_start + mapping->page_count * PAGE_SIZE || size > vma->vm_end - addr)
		shim_die(LINUX_UNSUPPORTED, "the shim can fill a mapping only from start to end");
	shim_set_vm_flags(vma, vma->vm_flags | VM_IO | VM_PFNMAP);
	for (const unsigned long end = pfn + PFN_UP(size); pfn < end; pfn++) {
		const bool needs_page_table = mapping->page_count % PTRS_PER_PTE == 0;

		if (needs_page_table && shim_allocation_fails(GFP_KERNEL))
			return -ENOMEM;
		mapping->pages[mapping->page_count++] = pfn_to_page(pfn);
	}
	return 0;
}

static struct linux_mapping *allocate(unsigned long pages)
{
	struct linux_mapping *mapping = kzalloc(sizeof(*mapping), GFP_KERNEL | __GFP_NOFAIL);

	mapping->pages = host_allocate((pages + 1) * sizeof(void *), sizeof(void *));
	if (!mapping->pages)
		shim_die(LINUX_UNSUPPORTED, "the host has no room for a mapping");
	INIT_LIST_HEAD(&mapping->entry);
	return mapping;
}

void shim_unmap(struct linux_mapping *mapping)
{
	struct vm_area_struct *vma = &mapping->vma;

	list_del(&mapping->entry);
	shim_mapping_clear(vma);
	if (vma->vm_ops)
		vma->vm_ops->close(vma);
	fput(vma->vm_file);
	if (mapping->rest)
		shim_unmap(mapping->rest);
	host_free(mapping->pages);
	kfree(mapping);
}

static vm_fault_t store_to(struct linux_mapping *mapping, unsigned long page)
{
	struct vm_area_struct *vma = &mapping->vma;
	vm_fault_t (*const make_writable)(struct vm_fault * fault) =
		vma->vm_flags & VM_PFNMAP ? vma->vm_ops->pfn_mkwrite : vma->vm_ops->page_mkwrite;
	struct vm_fault fault = { .vma = vma,
				  .pgoff = vma->vm_pgoff + page,
				  .flags = FAULT_FLAG_WRITE | FAULT_FLAG_MKWRITE,
				  .page = mapping->pages[page] };

	if (!(vma->vm_flags & VM_WRITE))
		return VM_FAULT_SIGSEGV;
	return make_writable ? make_writable(&fault) & VM_FAULT_ERROR : 0;
}

static long populate(struct linux_mapping *mapping, const struct linux_mmap *request)
{
	const struct vm_operations_struct *operations = mapping->vma.vm_ops;

	while (mapping->page_count < request->page_count) {
		struct vm_fault fault = { .vma = &mapping->vma,
					  .pgoff = request->first_page + mapping->page_count };

		if (!operations->fault || operations->fault(&fault))
			return -EFAULT;
		mapping->pages[mapping->page_count++] = fault.page;
	}
	for (unsigned long i = 0; i < request->page_count; i++)
		request->pages[i] = page_to_phys(mapping->pages[i]);
	return request->stores && store_to(mapping, request->page_count - 1) ? -EFAULT : 0;
}

long shim_map_file(struct file *file, const struct linux_mmap *request,
		   struct linux_mapping **result)
{
	struct linux_mapping *mapping = allocate(request->page_count);
	const unsigned long flags = VM_READ | (request->writable ? VM_WRITE : 0) |
				    (request->private ? 0 : VM_SHARED | VM_MAYSHARE);
	long error;

	if (!file->f_op->mmap)
		shim_die(LINUX_UNSUPPORTED, "the shim can map a file only by its mmap()");
	shim_vma_init(&mapping->vma, current->mm, file, USER_ADDRESS,
		      request->page_count * PAGE_SIZE, flags);
	mapping->vma.vm_pgoff = request->first_page;
	error = file->f_op->mmap(file, &mapping->vma);
	if (error)
		mapping->vma.vm_ops = NULL;
	else
		error = populate(mapping, request);
	if (error) {
		shim_unmap(mapping);
		return error;
	}
	list_add_tail(&mapping->entry, &mappings);
	*result = mapping;
	return 0;
}

/* A second area for the pages from the @first on, in which none is present yet. */
static struct linux_mapping *duplicate(const struct linux_mapping *mapping, struct mm_struct *mm,
				       unsigned long first)
{
	struct linux_mapping *copy = allocate(0);
	struct vm_area_struct *vma = memcpy(&copy->vma, &mapping->vma, sizeof(*vma));

	vma->vm_mm = mm;
	vma->vm_start += first * PAGE_SIZE;
	vma->vm_pgoff += first;
	get_file(vma->vm_file);
	if (vma->vm_ops->open)
		vma->vm_ops->open(vma);
	return copy;
}

/* The pages from the @first on become @mapping->rest. */
static long split(struct linux_mapping *mapping, unsigned long first)
{
	struct vm_area_struct *vma = &mapping->vma;
	const unsigned long address = vma->vm_start + first * PAGE_SIZE;
	const long error = vma->vm_ops->may_split ? vma->vm_ops->may_split(vma, address) : 0;
	struct linux_mapping *end;

	if (error)
		return error;
	end = duplicate(mapping, vma->vm_mm, first);
	end->rest = mapping->rest;
	mapping->rest = end;
	vma->vm_end = address;
	return 0;
}

long shim_unmap_end(struct linux_mapping *mapping, unsigned long first)
{
	const long error = split(mapping, first);
	struct linux_mapping *end = mapping->rest;

	if (error)
		return error;
	mapping->rest = end->rest;
	end->rest = NULL;
	shim_unmap(end);
	return 0;
}

/* Linux opens the new area and closes the old. Here the two have the same address. */
long shim_move_end(struct linux_mapping *mapping, unsigned long first)
{
	long error = first ? split(mapping, first) : 0;
	struct linux_mapping *moved = first ? mapping->rest : mapping, *other;

	if (error)
		return error;
	other = duplicate(moved, moved->vma.vm_mm, 0);
	error = other->vma.vm_ops->mremap ? other->vma.vm_ops->mremap(&other->vma) : 0;
	shim_unmap(other);
	return error;
}

static struct linux_mapping *first_in(const struct mm_struct *mm)
{
	struct linux_mapping *mapping;

	list_for_each_entry(mapping, &mappings, entry)
		if (mapping->vma.vm_mm == mm)
			return mapping;
	return NULL;
}

void shim_unmap_all(struct mm_struct *mm)
{
	for (struct linux_mapping *mapping; (mapping = first_in(mm));)
		shim_unmap(mapping);
}

void shim_copy_mappings(struct mm_struct *from, struct mm_struct *to)
{
	const struct linux_mapping *mapping;

	list_for_each_entry(mapping, &mappings, entry)
		if (mapping->vma.vm_mm == from && !(mapping->vma.vm_flags & VM_DONTCOPY))
			list_add(&duplicate(mapping, to, 0)->entry, &mappings);
}
