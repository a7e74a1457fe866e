// SPDX-License-Identifier: GPL-2.0-only
/*
 * A kernel symbol that the shim does not define gets a page that faults (see list-missing).
 * Most are never reached. One that is, by a call, a read or a write, is named.
 */
#include "driver/host/host.h"

#include <sys/mman.h>

#define PAGE 4096

extern char host_missing_pages[];
extern const char *const host_missing_names[];
extern const size_t host_missing_count;

bool host_missing_protect(void)
{
	return mprotect(host_missing_pages, host_missing_count * PAGE, PROT_NONE) == 0;
}

const char *host_missing_at(uintptr_t address)
{
	const size_t page = (host_percpu_original(address) - (uintptr_t)host_missing_pages) / PAGE;

	return page < host_missing_count ? host_missing_names[page] : NULL;
}
