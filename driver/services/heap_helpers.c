// SPDX-License-Identifier: GPL-2.0-only
/* What Linux builds on kmalloc(): copies, resizing, and vmalloc(), which is the heap too. */
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/vmalloc.h>

#include "shim.h"

void *shim_duplicate(const void *source, size_t size, gfp_t gfp, unsigned long site)
{
	void *copy = shim_alloc(size, 0, gfp, site);

	return ZERO_OR_NULL_PTR(copy) ? copy : memcpy(copy, source, size);
}

/* The object always moves, so that a pointer to the old one is seen. */
void *shim_realloc(const void *old, size_t size, size_t align, gfp_t gfp, unsigned long site)
{
	void *new = shim_alloc(size, align, gfp, site);

	if (!new)
		return NULL;
	if (size && ksize(old))
		memcpy(new, old, min(size, ksize(old)));
	kfree(old);
	return new;
}

void *shim_alloc_virtual(size_t size, size_t align, gfp_t gfp, unsigned long site)
{
	/* Linux refuses what is more than all RAM, such as a size that has overflowed. */
	if (size > KMALLOC_MAX_SIZE && size <= SIM_RAM_SIZE)
		shim_die(LINUX_UNSUPPORTED, "the shim cannot vmalloc() more than %lu MiB",
			 KMALLOC_MAX_SIZE >> 20);
	return shim_alloc(size, align, gfp | __GFP_NOWARN, site);
}

char *kstrndup(const char *s, size_t len, gfp_t gfp)
{
	return kmemdup_nul(s, s ? strnlen(s, len) : 0, gfp);
}

/* kfree() overwrites every object. */
void kfree_sensitive(const void *objp)
{
	kfree(objp);
}

void kvfree(const void *addr)
{
	if (in_nmi())
		shim_die(LINUX_BUG, "frees vmalloc() memory in an NMI");
	kfree(addr);
}

void vfree(const void *addr)
{
	might_sleep_if(!in_interrupt());
	kvfree(addr);
}
