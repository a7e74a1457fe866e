// SPDX-License-Identifier: GPL-2.0-only
/* What ASan and UBSan find becomes an event. */
#include "shim.h"

static void report(enum linux_event_kind kind, const char *text)
{
	shim_report(kind, "%s", text);
}

static const char *describe(const void *address)
{
	return shim_heap_describe(address) ?: shim_pages_describe(address);
}

void shim_sanitizers_init(void)
{
	static const struct host_sanitizer_hooks hooks = { report, describe };

	host_catch_sanitizers(&hooks);
}
