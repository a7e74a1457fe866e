// SPDX-License-Identifier: GPL-2.0-only
/* What `perf record` does for an intel_bts event. */
#include "conformance/record/header.h"

static void add_info(const struct recording *recording, GArray *words)
{
	header_add(words, recording->request.snapshot);
}

/* perf would look for a branch from the kernel's stub in the host's kernel. 0 means "unknown". */
static void edit_record(uint64_t *record)
{
	if (record[0] >= SIM_KERNEL_BASE)
		record[0] = 0;
}

const struct pmu_recording bts_recording = {
	.cpu = "skylake",
	.auxtrace_type = 2,
	.add_info = add_info,
	.by_thread = true,
	.edit_record = edit_record,
};
