// SPDX-License-Identifier: GPL-2.0-only
/*
 * Page tables, which perf walks for the size of a page. Below the top level all address spaces
 * share them, and an entry is never taken out.
 */
#include <linux/gfp.h>
#include <linux/mm.h>

#include <asm/io.h>

#include "shim.h"

#define LEVEL_BITS 9
#define TOP_SHIFT 39

unsigned int pgdir_shift = TOP_SHIFT, ptrs_per_p4d = 1;
unsigned long vmalloc_base = __VMALLOC_BASE_L4;
struct mm_struct init_mm;

/* What every page of data is. */
static struct page *data_page;

static struct page *lasting_page(void)
{
	const bool was_bringing_up = shim_bringing_up;
	struct page *page;

	shim_bringing_up = true;
	page = alloc_page(GFP_KERNEL | __GFP_NOFAIL | __GFP_ZERO);
	shim_bringing_up = was_bringing_up;
	return page;
}

void shim_map_page(struct mm_struct *mm, unsigned long address, unsigned long size)
{
	u64 *entry = (u64 *)&init_mm.pgd[pgd_index(address)];

	for (unsigned int shift = TOP_SHIFT; 1UL << shift > size;) {
		if (!*entry)
			*entry = page_to_phys(lasting_page()) | _PAGE_PRESENT;
		shift -= LEVEL_BITS;
		entry = (u64 *)__va(*entry & PAGE_MASK) + (address >> shift) % (1 << LEVEL_BITS);
	}
	*entry = _PAGE_PRESENT | (size > PAGE_SIZE ? _PAGE_PSE : 0);
	mm->pgd[pgd_index(address)] = init_mm.pgd[pgd_index(address)];
}

void shim_page_tables_init(void)
{
	init_mm.pgd = page_address(lasting_page());
	data_page = lasting_page();
	shim_map_page(&init_mm, SIM_KERNEL_BASE, LINUX_KERNEL_PAGE_SIZE);
}

pgd_t *shim_pgd_create(void)
{
	return memcpy(page_address(alloc_page(GFP_KERNEL | __GFP_NOFAIL)), init_mm.pgd, PAGE_SIZE);
}

/* The workload's own data has no pages, so only a page fault's address has a physical one. */
int get_user_pages_fast_only(unsigned long start, int nr_pages, unsigned int gup_flags,
			     struct page **pages)
{
	if (start - LINUX_DATA_BASE >= 3 * LINUX_DATA_AREA ||
	    pgd_none(*pgd_offset(current->mm, start)))
		return 0;
	page_ref_inc(data_page);
	*pages = data_page;
	return 1;
}

void shim_page_tables_report_leaks(void)
{
	if (page_count(data_page) > 1)
		shim_report(LINUX_LEAK, "a reference to a task's page");
}
