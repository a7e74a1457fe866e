// SPDX-License-Identifier: GPL-2.0-only
/*
 * kmalloc and slab caches. Fresh and freed objects hold a pattern. Those that are freed are used
 * again only once most of the heap is gone, oldest first.
 */
#include <linux/debug_locks.h>
#include <linux/poison.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/uaccess.h>

#include "shim.h"

#define LIVE 0x6c69766520212121UL
#define RED_ZONE 16
#define MAX_LEAKS 32
/* The rest is for sizes of which no object is free. */
#define FRESH_BYTES (SHIM_HEAP_SIZE / 4 * 3)

struct header {
	struct list_head entry;
	unsigned long site;
	size_t size;
	unsigned long magic;
};

struct kmem_cache {
	size_t size;
	size_t align;
	void (*construct)(void *object);
};

/* The inline kmalloc() picks from these, and passes the size along as well. */
typeof(kmalloc_caches) kmalloc_caches;

static size_t used, lasting_after_boot;
static LIST_HEAD(live_objects);
static LIST_HEAD(lasting_objects);
static LIST_HEAD(freed_objects);

static char *heap(void)
{
	return (char *)shim_setup.machine->memory.bytes + SIM_RAM_SIZE - SHIM_HEAP_SIZE;
}

static void check_untouched(const struct header *freed)
{
	if (memchr_inv(freed + 1, POISON_FREE, freed->size))
		shim_emit((struct linux_event){
			LINUX_BUG, .site = freed->site,
			.text = "something wrote to this object after it was freed" });
}

static struct header *reuse(size_t size, size_t align)
{
	struct header *header;

	if (!shim_setup.reuses_memory && used < FRESH_BYTES)
		return NULL;
	list_for_each_entry(header, &freed_objects, entry) {
		if (header->size == size && IS_ALIGNED((unsigned long)(header + 1), align)) {
			check_untouched(header);
			list_del(&header->entry);
			host_allow(header + 1, size);
			return header;
		}
	}
	return NULL;
}

static struct header *extend(size_t size, size_t align)
{
	const size_t gap = used;
	const size_t start = ALIGN(used + sizeof(struct header), align);

	used = ALIGN(start + size + RED_ZONE, sizeof(long));
	if (used > SHIM_HEAP_SIZE)
		shim_die(LINUX_UNSUPPORTED, "the case has used up the shim's %lu MiB heap",
			 SHIM_HEAP_SIZE >> 20);
	memset(heap() + start + size, POISON_END, RED_ZONE);
	host_forbid(heap() + gap, start - gap);
	host_forbid(heap() + start + size, used - start - size);
	return (struct header *)(heap() + start) - 1;
}

void *shim_alloc(size_t size, size_t align, gfp_t gfp, unsigned long site)
{
	struct header *header;

	might_sleep_if(gfpflags_allow_blocking(gfp));
	shim_forbid_in_nmi("an allocation");
	if (!size)
		return ZERO_SIZE_PTR;
	if (size > KMALLOC_MAX_SIZE && !(gfp & __GFP_NOWARN))
		shim_report(LINUX_WARNING, "asks kmalloc() for more than Linux can give");
	if (size > KMALLOC_MAX_SIZE || shim_allocation_fails(gfp))
		return NULL;
	/* kmalloc() promises the largest power of two that divides the size. */
	align = max_t(size_t, align ?: min_t(size_t, size & -size, PAGE_SIZE), sizeof(long));
	header = reuse(size, align) ?: extend(size, align);
	*header = (struct header){ .site = site, .size = size, .magic = LIVE };
	list_add_tail(&header->entry, shim_bringing_up ? &lasting_objects : &live_objects);
	shim_sanitizers_note(header + 1, size, false);
	return memset(header + 1, gfp & __GFP_ZERO ? 0 : POISON_INUSE, size);
}

static bool is_overrun(const struct header *header)
{
	return memchr_inv((const char *)(header + 1) + header->size, POISON_END, RED_ZONE);
}

void kfree(const void *objp)
{
	struct header *header = (struct header *)objp - 1;

	if (ZERO_OR_NULL_PTR(objp))
		return;
	shim_forbid_in_nmi("freeing memory");
	if ((size_t)((char *)header - heap()) >= used || header->magic != LIVE)
		shim_die(LINUX_BUG, "frees an object that is not allocated");
	if (is_overrun(header))
		shim_die(LINUX_BUG, "something wrote past the end of this object");
	debug_check_no_locks_freed(objp, header->size);
	shim_sanitizers_note(objp, header->size, true);
	header->magic = 0;
	list_move_tail(&header->entry, &freed_objects);
	memset(header + 1, POISON_FREE, header->size);
	host_forbid(header + 1, ALIGN(header->size, sizeof(long)));
}

/* No more than was asked for, so that the red zone starts right after that. */
size_t ksize(const void *objp)
{
	return ZERO_OR_NULL_PTR(objp) ? 0 : ((const struct header *)objp - 1)->size;
}

const char *shim_heap_describe(const void *address)
{
	const struct header *header;

	if ((size_t)((const char *)address - heap()) >= SHIM_HEAP_SIZE)
		return NULL;
	list_for_each_entry(header, &freed_objects, entry)
		if ((size_t)(address - (const void *)(header + 1)) < header->size)
			return "heap-use-after-free";
	return "heap-buffer-overflow";
}

struct kmem_cache *shim_cache_create(size_t size, size_t align, void (*construct)(void *object))
{
	struct kmem_cache *cache =
		shim_alloc(sizeof(*cache), 0, GFP_KERNEL | __GFP_NOFAIL, _RET_IP_);

	*cache = (struct kmem_cache){ size, align, construct };
	return cache;
}

void *shim_cache_alloc(struct kmem_cache *cache, gfp_t gfp, unsigned long site)
{
	void *object = shim_alloc(cache->size, cache->align, gfp, site);

	if (object && cache->construct)
		cache->construct(object);
	return object;
}

void kmem_cache_free(struct kmem_cache *s, void *objp)
{
	kfree(objp);
}

void kmem_cache_free_bulk(struct kmem_cache *s, size_t size, void **p)
{
	while (size--)
		kfree(p[size]);
}

char *kmemdup_nul(const char *s, size_t len, gfp_t gfp)
{
	char *copy = s ? shim_alloc(len + 1, 0, gfp | __GFP_ZERO, _RET_IP_) : NULL;

	return copy ? memcpy(copy, s, len) : NULL;
}

char *kstrdup(const char *s, gfp_t gfp)
{
	return kmemdup_nul(s, s ? strlen(s) : 0, gfp);
}

char *strndup_user(const char __user *s, long n)
{
	if (!s)
		return ERR_PTR(-EFAULT);
	if (strnlen((const char *)s, n) == n)
		return ERR_PTR(-EINVAL);
	return kstrdup((const char *)s, GFP_KERNEL) ?: ERR_PTR(-ENOMEM);
}

static size_t lasting_count(void)
{
	const struct list_head *entry;
	size_t count = 0;

	list_for_each(entry, &lasting_objects) count++;
	return count;
}

void shim_heap_end_boot(void)
{
	lasting_after_boot = lasting_count();
}

void shim_heap_report_leaks(void)
{
	const struct header *lasting, *live, *freed;
	unsigned int count = 0;

	list_for_each_entry(freed, &freed_objects, entry)
		check_untouched(freed);
	/* No kfree() ever looks at these. */
	list_for_each_entry(lasting, &lasting_objects, entry)
		if (is_overrun(lasting))
			shim_emit((struct linux_event){
				LINUX_BUG, .site = lasting->site,
				.text = "something wrote past the end of this object" });
	/* Not only the first, or a known leak would hide a new one. */
	list_for_each_entry(live, &live_objects, entry)
		if (count++ < MAX_LEAKS)
			shim_report_leak(live + 1, live->site, "memory allocated here");
	/* What a CPU gets as it comes up again replaces what it had. */
	if (lasting_count() > lasting_after_boot) {
		lasting = list_last_entry(&lasting_objects, struct header, entry);
		shim_report_leak(lasting + 1, lasting->site, "memory allocated here");
	}
}
