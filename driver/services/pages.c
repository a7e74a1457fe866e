// SPDX-License-Identifier: GPL-2.0-only
/*
 * The page allocator, over the machine's RAM. No two allocations touch, and freed pages are used
 * again only when many more have been freed since, oldest first. So a stale or overrunning pointer
 * does not land in somebody else's page.
 */
#include <linux/gfp.h>
#include <linux/mm.h>
#include <linux/poison.h>
#include <asm/io.h>

#include "shim.h"

#define RAM_PAGES (SIM_RAM_SIZE / PAGE_SIZE)
#define USABLE_PAGES (RAM_PAGES - SHIM_HEAP_SIZE / PAGE_SIZE)
/* Fragmented memory gives out every other page of this area, in steps coprime to their number. */
#define SCATTERED_PAGES (RAM_PAGES / 2)
#define SCATTER_STEP 7919
#define LARGEST_ORDER 10
/* So many freed pages are left alone, as long as there are fresh ones. */
#define RESTING_PAGES ((16UL << 20) / PAGE_SIZE)
#define LASTING ULONG_MAX /* in place of a site */

unsigned long page_offset_base, vmemmap_base, phys_base;

static struct page pages[RAM_PAGES];
static unsigned long sites[RAM_PAGES];
static unsigned long last_sites[RAM_PAGES]; /* of pages that are free */
static unsigned long next_page, scattered_count;
static long live_pages;
static LIST_HEAD(freed_pages); /* oldest first */
static unsigned long free_count;
static unsigned long freed_as[RAM_PAGES]; /* free_count as each joined that list; else 0 */

void shim_pages_init(void)
{
	struct sim_memory *ram = &shim_setup.machine->memory;

	page_offset_base = (unsigned long)ram->bytes - ram->base;
	ram->linear_base = (unsigned long)ram->bytes;
	vmemmap_base = (unsigned long)pages - PHYS_PFN(ram->base) * sizeof(*pages);
	next_page = shim_setup.fragmented ? SCATTERED_PAGES : 0;
}

/*
 * Linux maps physical page 0 and leaves it to firmware, so a driver that follows a cleared address
 * register reads on. Here it finds zeros, and only a write is a crash.
 */
void *shim_linear_address(unsigned long physical)
{
	static const char page_0[PAGE_SIZE] __aligned(PAGE_SIZE);

	return (void *)(physical + (physical < PAGE_SIZE ? (unsigned long)page_0 : PAGE_OFFSET));
}

/* Are these pages and their two neighbours free, with none of them freed after the @last? */
static bool is_free_since(unsigned long first, unsigned long count, unsigned long last)
{
	if (!first || first + count >= USABLE_PAGES || sites[first - 1] || sites[first + count])
		return false;
	for (unsigned long i = first + count; i > first; i--)
		if (sites[i - 1] || freed_as[i - 1] > last)
			return false;
	return true;
}

static void reclaim(struct page *page)
{
	if (freed_as[page - pages]) {
		if (memchr_inv(page_address(page), POISON_FREE, PAGE_SIZE))
			shim_die(LINUX_BUG, "something wrote to a page after it was freed");
		list_del(&page->lru);
	}
	freed_as[page - pages] = 0;
	memset(page, 0, sizeof(*page));
	memset(page_address(page), 0, PAGE_SIZE);
	host_allow(page_address(page), PAGE_SIZE);
}

/* Takes the room that has been free for longest, but not the @spared last pages. 0 if there is
 * none. */
static unsigned long reuse_pages(unsigned int order, unsigned long spared)
{
	const unsigned long count = 1UL << order;
	const struct page *page;

	list_for_each_entry(page, &freed_pages, lru) {
		const unsigned long first = ALIGN_DOWN(page - pages, count);

		if (freed_as[page - pages] + spared > free_count)
			break;
		if (!is_free_since(first, count, freed_as[page - pages]))
			continue;
		for (unsigned long i = first; i < first + count; i++)
			reclaim(&pages[i]);
		next_page = max(next_page, first + count);
		return first;
	}
	return 0;
}

static unsigned long find_pages(unsigned int order)
{
	const unsigned long fresh = ALIGN(next_page + 1, 1UL << order);
	const bool fits = fresh + (1UL << order) < USABLE_PAGES; /* with its guard page */
	const unsigned long used =
		reuse_pages(order, fits && !shim_setup.reuses_memory ? RESTING_PAGES : 0);

	if (used) {
		scattered_count = SCATTERED_PAGES / 2; /* those that are left are no longer fresh */
		return used;
	}
	if (shim_setup.fragmented && !order && scattered_count < SCATTERED_PAGES / 2)
		return scattered_count++ * SCATTER_STEP % (SCATTERED_PAGES / 2) * 2;
	if (!fits)
		shim_die(LINUX_UNSUPPORTED, "the case has used up the machine's %llu MiB of RAM",
			 SIM_RAM_SIZE >> 20);
	next_page = fresh + (1UL << order);
	return fresh;
}

struct page *shim_alloc_pages(gfp_t gfp, unsigned int order, unsigned long site)
{
	unsigned long first;

	might_sleep_if(gfpflags_allow_blocking(gfp));
	shim_forbid_in_nmi("an allocation");
	if (order > LARGEST_ORDER && !(gfp & __GFP_NOWARN))
		shim_report(LINUX_WARNING, "asks for more pages in a row than Linux can give");
	if (order && gfp & __GFP_COMP)
		shim_die(LINUX_UNSUPPORTED, "the shim has no compound pages");
	/* A caller that allows retries would have had memory compacted for it. */
	if (order > LARGEST_ORDER || (order && shim_setup.fragmented && (gfp & __GFP_NORETRY)))
		return NULL;
	if (shim_allocation_fails(gfp))
		return NULL;
	first = find_pages(order);
	if (!(gfp & __GFP_ZERO)) /* otherwise it is as the host gave it */
		memset(page_address(&pages[first]), POISON_INUSE, PAGE_SIZE << order);
	host_forbid(page_address(&pages[first + (1UL << order)]), PAGE_SIZE);
	shim_sanitizers_note(page_address(&pages[first]), PAGE_SIZE << order, false);
	set_page_count(&pages[first], 1);
	for (unsigned long i = first; i < first + (1UL << order); i++)
		sites[i] = shim_bringing_up ? LASTING : site;
	live_pages += shim_bringing_up ? 0 : 1L << order;
	return &pages[first];
}

void split_page(struct page *page, unsigned int order)
{
	for (unsigned long i = 1; i < 1UL << order; i++)
		set_page_count(page + i, 1);
}

static void release(struct page *first, unsigned int order)
{
	shim_forbid_in_nmi("freeing memory");
	shim_sanitizers_note(page_address(first), PAGE_SIZE << order, true);
	for (struct page *page = first; page < first + (1UL << order); page++) {
		if (!sites[page - pages])
			shim_die(LINUX_BUG, "frees more pages than were allocated");
		live_pages -= sites[page - pages] != LASTING;
		last_sites[page - pages] = sites[page - pages];
		sites[page - pages] = 0;
		memset(page_address(page), POISON_FREE, PAGE_SIZE);
		host_forbid(page_address(page), PAGE_SIZE);
		freed_as[page - pages] = ++free_count;
		list_add_tail(&page->lru, &freed_pages);
		shim_emit((struct linux_event){ LINUX_PAGE_FREED, .page = page_to_phys(page) });
	}
}

void __free_pages(struct page *page, unsigned int order)
{
	if (page < pages || page >= pages + USABLE_PAGES || page_count(page) <= 0)
		shim_die(LINUX_BUG, "frees a page that is not allocated");
	if (put_page_testzero(page))
		release(page, order);
}

void free_pages(unsigned long addr, unsigned int order)
{
	if (addr)
		__free_pages(virt_to_page((void *)addr), order);
}

void __folio_put(struct folio *folio)
{
	const unsigned long number = &folio->page - pages;

	/* When a mapping drops the page, no function of the kernel is there to blame. */
	if (!sites[number])
		shim_emit((struct linux_event){ LINUX_BUG, .site = last_sites[number],
						.text = "this page was used after it was freed" });
	release(&folio->page, 0);
}

bool __virt_addr_valid(unsigned long kaddr)
{
	return kaddr - (unsigned long)shim_setup.machine->memory.bytes < SIM_RAM_SIZE;
}

const char *shim_pages_describe(const void *address)
{
	const size_t offset = address - (const void *)shim_setup.machine->memory.bytes;

	if (offset >= USABLE_PAGES * PAGE_SIZE)
		return NULL;
	return *(const u8 *)address == POISON_FREE ? "page-use-after-free" : "page-overflow";
}

void shim_pages_report_leaks(void)
{
	unsigned long reported = 0;

	for (unsigned long i = 0; live_pages > 0 && i < USABLE_PAGES; i++) {
		if (sites[i] && sites[i] != LASTING && sites[i] != reported) {
			reported = sites[i];
			shim_report_leak(shim_setup.machine->memory.bytes + i * PAGE_SIZE, sites[i],
					 "a page allocated here");
		}
	}
}
