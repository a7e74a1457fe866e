// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/arc/conditions.h"

#include <stdio.h>
#include <string.h>

#include "models/capability.h"
#include "models/random.h"

#define EVERY_BUILD DRY_CAP_COUNT

/* ARC-CC-04 to ARC-CC-06. */
static const struct {
	const char *name;
	enum dry_capability_id needs;
} events[DRY_ARC_EVENTS] = {
	[DRY_ARC_NOTHING] = { "never", EVERY_BUILD },
	[DRY_ARC_CRUN] = { "crun", EVERY_BUILD },
	[DRY_ARC_IALL] = { "iall", EVERY_BUILD },
	[DRY_ARC_IJMP] = { "ijmp", EVERY_BUILD },
	[DRY_ARC_IJMPTAK] = { "ijmptak", EVERY_BUILD },
	[DRY_ARC_BPMP] = { "bpmp", DRY_CAP_ARC_V2 },
	[DRY_ARC_BPFAIL] = { "bpfail", DRY_CAP_ARC_700 },
	[DRY_ARC_BPOK] = { "bpok", DRY_CAP_ARC_700 },
	[DRY_ARC_BFLUSH] = { "bflush", EVERY_BUILD },
	[DRY_ARC_BSTALL] = { "bstall", EVERY_BUILD },
	[DRY_ARC_IMEMRDC] = { "imemrdc", EVERY_BUILD },
	[DRY_ARC_IMEMWRC] = { "imemwrc", EVERY_BUILD },
	[DRY_ARC_DCLM] = { "dclm", EVERY_BUILD },
	[DRY_ARC_DCSM] = { "dcsm", EVERY_BUILD },
	[DRY_ARC_DCM] = { "dcm", EVERY_BUILD },
	[DRY_ARC_ICM] = { "icm", EVERY_BUILD },
	[DRY_ARC_EDTLB] = { "edtlb", DRY_CAP_ARC_MMU },
	[DRY_ARC_EITLB] = { "eitlb", DRY_CAP_ARC_MMU },
};

/* ARC-CC-03. */
void dry_arc_conditions_init(struct dry_arc_conditions *conditions,
			     const struct dry_identity *identity, uint64_t *random)
{
	uint32_t used = 1;

	*conditions = (struct dry_arc_conditions){
		.count = dry_capability_get(identity, DRY_CAP_ARC_CONDITIONS),
	};
	for (unsigned int event = DRY_ARC_CRUN; event < DRY_ARC_EVENTS; event++) {
		const enum dry_capability_id needs = events[event].needs;
		uint32_t number;

		if (used >= conditions->count)
			break;
		if (needs != EVERY_BUILD && !dry_capability_get(identity, needs))
			continue;
		do
			number = dry_random_between(random, 1, conditions->count - 1);
		while (dry_arc_conditions_event(conditions, number) != DRY_ARC_NOTHING);
		conditions->numbers[event] = number;
		used++;
	}
}

enum dry_arc_event dry_arc_conditions_event(const struct dry_arc_conditions *conditions,
					    uint32_t number)
{
	for (unsigned int event = 0; event < DRY_ARC_EVENTS; event++)
		if (conditions->numbers[event] == number)
			return event;
	return DRY_ARC_NOTHING;
}

void dry_arc_conditions_name(const struct dry_arc_conditions *conditions, uint32_t number,
			     char name[DRY_ARC_NAME_LENGTH + 1])
{
	const enum dry_arc_event event = dry_arc_conditions_event(conditions, number);
	const size_t size = DRY_ARC_NAME_LENGTH + 1;

	memset(name, 0, size);
	if (number >= conditions->count)
		return;
	if (event != DRY_ARC_NOTHING || number == 0)
		snprintf(name, size, "%s", events[event].name);
	else if (number % 2)
		snprintf(name, size, "nil%u", (uint16_t)number);
	else /* ARC-CC-01: this one leaves no room for a terminator in the registers. */
		snprintf(name, size, "nil%05u", (uint16_t)number);
}

unsigned int dry_arc_occurrences(enum dry_arc_event event,
				 const struct dry_instruction *instruction)
{
	const enum dry_data_access access = instruction->access;

	switch (event) {
	case DRY_ARC_CRUN:
		return instruction->cycles;
	case DRY_ARC_IALL:
		return 1;
	case DRY_ARC_IJMP:
		return dry_is_branch(instruction->kind);
	case DRY_ARC_IJMPTAK:
		return dry_is_taken_branch(instruction->kind);
	case DRY_ARC_BPMP:
	case DRY_ARC_BPFAIL:
		return instruction->mispredicted;
	case DRY_ARC_BPOK:
		return dry_is_branch(instruction->kind) && !instruction->mispredicted;
	case DRY_ARC_BFLUSH:
		return instruction->mispredicted ? instruction->flushed_ops : 0;
	case DRY_ARC_BSTALL:
		return instruction->cycles - 1;
	case DRY_ARC_IMEMRDC:
		return access == DRY_LOAD;
	case DRY_ARC_IMEMWRC:
		return access == DRY_STORE;
	case DRY_ARC_DCLM:
		return access == DRY_LOAD && instruction->data.level != DRY_L1;
	case DRY_ARC_DCSM:
		return access == DRY_STORE && instruction->data.level != DRY_L1;
	case DRY_ARC_DCM:
		return access != DRY_NO_DATA && instruction->data.level != DRY_L1;
	case DRY_ARC_ICM:
		return instruction->starts_fetch && instruction->fetch.level != DRY_L1;
	case DRY_ARC_EDTLB:
		return access != DRY_NO_DATA && instruction->data.tlb_miss;
	case DRY_ARC_EITLB:
		return instruction->starts_fetch && instruction->fetch.tlb_miss;
	default:
		return 0;
	}
}
