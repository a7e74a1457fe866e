// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/checkpoint.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <time.h>
#include <unistd.h>
#if __has_include(<sys/rseq.h>)
#include <sys/rseq.h>
#endif

#include <glib.h>

#include "models/bits.h"

#define PAGE ((size_t)4096)
#define MAX_RANGES 256
#define MAX_TOUCHED_RANGES 1024
#define MAX_SAVED_PAGES 2048
#define MAX_MAPPING_PAGES 65536
/* A page that was touched once is cleared each time from then on. */
#define MAX_GROWTH_PAGES 1024
/* The limit on CPU time is the process's, so no run begins with more than this used up. */
#define LONGEST_SERVICE (CLOCKS_PER_SEC / 2)
#define HEAP_ROOM (8 << 20)
#define PAGEMAP_PRESENT_OR_SWAPPED DRY_MASK(63, 62)

struct range {
	char *start;
	size_t pages;
	bool blank; /* else its contents are saved */
};

/* The columns of /proc/self/statm, in pages. */
struct footprint {
	unsigned long mapped, resident, shared, text, unused, writable;
};

/* The blank pages that are in memory. Only a fault adds one. */
struct touched {
	long faults; /* when the list was made; 0 before that, or on a host that counts none */
	size_t count;
	struct range ranges[MAX_TOUCHED_RANGES];
};

/* In a mapping of its own, which is read-only once it is filled. */
struct checkpoint {
	int statm_fd;
	int free_fd;
	struct touched *touched; /* in shared memory, which is not restored */
	struct footprint footprint;
	struct range ranges[MAX_RANGES];
	size_t range_count;
	size_t saved_pages;
	_Alignas(PAGE) char saved[MAX_SAVED_PAGES][PAGE];
};

static bool read_footprint(int statm_fd, struct footprint *footprint)
{
	char text[128] = "";

	return pread(statm_fd, text, sizeof(text) - 1, 0) > 0 &&
	       sscanf(text, "%lu %lu %lu %lu %lu %lu", &footprint->mapped, &footprint->resident,
		      &footprint->shared, &footprint->text, &footprint->unused,
		      &footprint->writable) == 6;
}

static int lowest_free_fd(int any_fd)
{
	const int fd = dup(any_fd);

	close(fd);
	return fd;
}

/* Linux writes to the thread's rseq area, and may kill a process that restores old values. */
static bool leave_rseq(void)
{
#ifdef RSEQ_SIG
	return !__rseq_size ||
	       !syscall(SYS_rseq, (char *)__builtin_thread_pointer() + __rseq_offset,
			MAX(__rseq_size, 32), RSEQ_FLAG_UNREGISTER, RSEQ_SIG);
#else
	return true;
#endif
}

/* So that malloc() neither asks for memory nor gives any back. */
static void settle_heap(void)
{
	mallopt(M_MMAP_THRESHOLD, 2 * HEAP_ROOM);
	mallopt(M_TRIM_THRESHOLD, 2 * HEAP_ROOM);
	mallopt(M_TOP_PAD, HEAP_ROOM);
	g_free(g_malloc(mallinfo2().fordblks + 1));
}

static bool settle(void)
{
	static bool settled;

	if (!settled) {
		settle_heap();
		settled = !prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0) && leave_rseq();
	}
	return settled;
}

static bool add_pages(struct checkpoint *checkpoint, char *start, size_t pages, bool blank)
{
	struct range *end = checkpoint->ranges + checkpoint->range_count;

	checkpoint->saved_pages += blank ? 0 : pages;
	if (checkpoint->saved_pages > MAX_SAVED_PAGES)
		return false;
	if (checkpoint->range_count && end[-1].blank == blank &&
	    end[-1].start + end[-1].pages * PAGE == start &&
	    end[-1].pages + pages <= MAX_MAPPING_PAGES) {
		end[-1].pages += pages;
		return true;
	}
	if (checkpoint->range_count++ == MAX_RANGES)
		return false;
	*end = (struct range){ start, pages, blank };
	return true;
}

static bool is_zero(const void *bytes, size_t size)
{
	return !*(const char *)bytes && !memcmp(bytes, (const char *)bytes + 1, size - 1);
}

/* @entries are those of the pages at @start in /proc/self/pagemap. */
static bool add_by_pagemap(struct checkpoint *checkpoint, char *start, const uint64_t *entries,
			   size_t pages)
{
	/* Most of the machine's RAM is like this. */
	if (is_zero(entries, pages * sizeof(*entries)))
		return add_pages(checkpoint, start, pages, true);
	for (size_t i = 0; i < pages; i++) {
		char *page = start + i * PAGE;
		const bool blank =
			!(entries[i] & PAGEMAP_PRESENT_OR_SWAPPED) || is_zero(page, PAGE);

		if (!add_pages(checkpoint, page, 1, blank))
			return false;
	}
	return true;
}

static bool add_anonymous(struct checkpoint *checkpoint, char *start, size_t pages, int pagemap_fd)
{
	uint64_t entries[512];

	for (size_t done = 0; done < pages; done += G_N_ELEMENTS(entries)) {
		char *first = start + done * PAGE;
		const size_t count = MIN(pages - done, G_N_ELEMENTS(entries));
		const size_t size = count * sizeof(*entries);
		const off_t offset = (off_t)((uintptr_t)first / PAGE * sizeof(*entries));

		if (pread(pagemap_fd, entries, size, offset) != (ssize_t)size ||
		    !add_by_pagemap(checkpoint, first, entries, count))
			return false;
	}
	return true;
}

/* @maps is the text of /proc/self/maps. */
static bool add_mappings(struct checkpoint *checkpoint, char *maps, int pagemap_fd)
{
	const char *own_stack = __builtin_frame_address(0);

	for (const char *line; (line = strsep(&maps, "\n")) && *line;) {
		char access[5];
		unsigned long inode;
		char *start, *end;
		size_t pages;

		if (sscanf(line, "%p-%p %4s %*s %*s %lu", (void **)&start, (void **)&end, access,
			   &inode) != 4)
			return false;
		if (access[1] != 'w' || access[3] != 'p' || (start <= own_stack && own_stack < end))
			continue;
		pages = (end - start) / PAGE;
		if (pages > MAX_MAPPING_PAGES ||
		    !(inode ? add_pages(checkpoint, start, pages, false)
			    : add_anonymous(checkpoint, start, pages, pagemap_fd)))
			return false;
	}
	return true;
}

static bool list_pages(struct checkpoint *checkpoint, char *maps)
{
	const int pagemap_fd = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
	const bool done = pagemap_fd >= 0 && add_mappings(checkpoint, maps, pagemap_fd);

	if (pagemap_fd >= 0)
		close(pagemap_fd);
	return done;
}

/* Blank pages are dropped, or each restore would clear all that earlier cases have touched. */
static void save(struct checkpoint *checkpoint)
{
	char *copy = checkpoint->saved[0];

	for (size_t i = 0; i < checkpoint->range_count; i++) {
		const struct range *range = &checkpoint->ranges[i];

		if (range->blank)
			madvise(range->start, range->pages * PAGE, MADV_DONTNEED);
		else
			copy = mempcpy(copy, range->start, range->pages * PAGE);
	}
}

/* Between listing the pages and the end of save(), nothing may write to a page of zeros. */
const struct checkpoint *checkpoint_take(void)
{
	g_autofree char *maps = NULL;
	struct checkpoint *checkpoint;

	if (!settle() || !g_file_get_contents("/proc/self/maps", &maps, NULL, NULL))
		return NULL;
	checkpoint = mmap(NULL, sizeof(*checkpoint), PROT_READ | PROT_WRITE,
			  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (checkpoint == MAP_FAILED || !list_pages(checkpoint, maps))
		return NULL;
	save(checkpoint);
	checkpoint->touched = mmap(NULL, sizeof(struct touched), PROT_READ | PROT_WRITE,
				   MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	checkpoint->statm_fd = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
	checkpoint->free_fd = lowest_free_fd(checkpoint->statm_fd);
	if (checkpoint->touched == MAP_FAILED ||
	    !read_footprint(checkpoint->statm_fd, &checkpoint->footprint))
		return NULL;
	checkpoint->footprint.writable -= sizeof(*checkpoint) / PAGE;
	return mprotect(checkpoint, sizeof(*checkpoint), PROT_READ) ? NULL : checkpoint;
}

static bool swap_is_in_use(void)
{
	struct sysinfo system;

	return sysinfo(&system) || system.freeswap != system.totalswap;
}

/* Any page that is not in memory is blank, unless it is in swap. */
static bool list_touched(struct touched *touched, const struct range *range, bool swapping)
{
	unsigned char resident[MAX_MAPPING_PAGES];

	if (mincore(range->start, range->pages * PAGE, resident))
		return false;
	for (size_t first = 0, count; first < range->pages; first += count) {
		const bool in_memory = resident[first];
		const unsigned char *end =
			memchr(resident + first, !in_memory, range->pages - first);
		char *start = range->start + first * PAGE;

		count = (end ? (size_t)(end - resident) : range->pages) - first;
		if (in_memory && touched->count == MAX_TOUCHED_RANGES)
			return false;
		if (in_memory)
			touched->ranges[touched->count++] = (struct range){ start, count, true };
		else if (swapping && madvise(start, count * PAGE, MADV_DONTNEED))
			return false;
	}
	return true;
}

static bool update_touched(const struct checkpoint *checkpoint)
{
	struct touched *touched = checkpoint->touched;
	struct rusage usage = { 0 };
	bool swapping;

	getrusage(RUSAGE_SELF, &usage);
	if (touched->faults && touched->faults == usage.ru_minflt + usage.ru_majflt)
		return true;
	swapping = swap_is_in_use();
	touched->faults = usage.ru_minflt + usage.ru_majflt;
	touched->count = 0;
	for (size_t i = 0; i < checkpoint->range_count; i++)
		if (checkpoint->ranges[i].blank &&
		    !list_touched(touched, &checkpoint->ranges[i], swapping))
			return false;
	return swapping || !swap_is_in_use();
}

static bool is_restorable(const struct checkpoint *checkpoint)
{
	const struct footprint *then = &checkpoint->footprint;
	struct footprint now;

	return clock() <= LONGEST_SERVICE && read_footprint(checkpoint->statm_fd, &now) &&
	       now.mapped == then->mapped && now.writable == then->writable &&
	       now.resident - now.shared <= then->resident - then->shared + MAX_GROWTH_PAGES &&
	       lowest_free_fd(checkpoint->statm_fd) == checkpoint->free_fd;
}

bool checkpoint_restore(const struct checkpoint *checkpoint)
{
	const struct touched *touched = checkpoint->touched;
	const char *copy = checkpoint->saved[0];

	if (!is_restorable(checkpoint) || !update_touched(checkpoint))
		return false;
	for (size_t i = 0; i < touched->count; i++)
		memset(touched->ranges[i].start, 0, touched->ranges[i].pages * PAGE);
	for (size_t i = 0; i < checkpoint->range_count; i++) {
		const struct range *range = &checkpoint->ranges[i];

		if (!range->blank) {
			memcpy(range->start, copy, range->pages * PAGE);
			copy += range->pages * PAGE;
		}
	}
	return true;
}
