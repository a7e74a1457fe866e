// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* RDMSR, WRMSR, XSAVES and XRSTORS. */
#include <inttypes.h>

#include "models/lbr/brs.h"

#define BRS_BITS (DRY_BRS_ENABLE | DRY_BRS_ONES | DRY_BRS_VALID | DRY_BRS_NEXT | DRY_BRS_COUNTER)
#define CALL_STACK_SELECT 0x3c4
#define BOTH_RINGS (DRY_LBR_DROP_OS | DRY_LBR_DROP_USR)

enum role {
	FROM,
	TO,
	INFO,
	CONTROL,
	TOP,
	DEPTH,
	EXTENSION,
};

/* Registers of one role, at addresses that are @stride apart. */
static const struct bank {
	uint32_t first;
	uint8_t stride, count;
	enum role role;
	enum dry_lbr_kind kind; /* that has them; AMD's two kinds share most */
} banks[] = {
	{ 0x680, 1, DRY_LBR_MOST_ENTRIES, FROM, DRY_LBR_MODEL_SPECIFIC },
	{ 0x6c0, 1, DRY_LBR_MOST_ENTRIES, TO, DRY_LBR_MODEL_SPECIFIC },
	{ DRY_LASTBRANCH_INFO(0), 1, DRY_LBR_MOST_ENTRIES, INFO, DRY_LBR_MODEL_SPECIFIC },
	{ 0x40, 1, 8, FROM, DRY_LBR_MODEL_SPECIFIC },
	{ 0x60, 1, 8, TO, DRY_LBR_MODEL_SPECIFIC },
	{ DRY_LBR_SELECT, 1, 1, CONTROL, DRY_LBR_MODEL_SPECIFIC },
	{ DRY_LASTBRANCH_TOS, 1, 1, TOP, DRY_LBR_MODEL_SPECIFIC },
	{ DRY_LBR_FROM_IP(0), 1, DRY_LBR_MOST_ENTRIES, FROM, DRY_LBR_ARCHITECTURAL },
	{ DRY_LBR_TO_IP(0), 1, DRY_LBR_MOST_ENTRIES, TO, DRY_LBR_ARCHITECTURAL },
	{ DRY_LBR_INFO(0), 1, DRY_LBR_MOST_ENTRIES, INFO, DRY_LBR_ARCHITECTURAL },
	{ DRY_LBR_CTL, 1, 1, CONTROL, DRY_LBR_ARCHITECTURAL },
	{ DRY_LBR_DEPTH, 1, 1, DEPTH, DRY_LBR_ARCHITECTURAL },
	{ DRY_AMD_BRANCH_FROM(0), 2, DRY_AMD_LBR_ENTRIES, FROM, DRY_LBR_AMD_V2 },
	{ DRY_AMD_BRANCH_TO(0), 2, DRY_AMD_LBR_ENTRIES, TO, DRY_LBR_AMD_V2 },
	{ DRY_AMD_LBR_SELECT, 1, 1, CONTROL, DRY_LBR_AMD_V2 },
	{ DRY_AMD_DEBUG_EXTENSION, 1, 1, EXTENSION, DRY_LBR_AMD_V2 },
};

static const char *const rules[] = {
	[DRY_LBR_ABSENT] = "LBR-ID-01",
	[DRY_LBR_MODEL_SPECIFIC] = "LBR-ID-01",
	[DRY_LBR_ARCHITECTURAL] = "ALBR-REG-02",
	[DRY_LBR_AMD_V2] = "AMDL-REG-01",
	[DRY_LBR_BRS] = "BRS-REG-01",
};

struct place {
	enum role role;
	unsigned int entry; /* an index in the block's array */
};

static enum dry_access fault(const struct dry_lbr *lbr, const char *rule, const char *reason)
{
	dry_port_report(lbr->port, DRY_VIOLATION_FAULT, rule, "%s", reason);
	return DRY_ACCESS_FAULT;
}

static bool exists(const struct dry_lbr *lbr, const struct bank *bank, unsigned int index)
{
	const struct dry_lbr_caps *caps = &lbr->caps;
	const bool has_info = caps->format == DRY_LBR_FORMAT_INFO ||
			      caps->format == DRY_LBR_FORMAT_INFO_WITHOUT_TSX;

	if (bank->kind != (caps->kind == DRY_LBR_BRS ? DRY_LBR_AMD_V2 : caps->kind) ||
	    index >= lbr->depth)
		return false;
	if (bank->role == CONTROL)
		return caps->control_bits;
	if (bank->role == INFO)
		return has_info;
	return caps->kind != DRY_LBR_MODEL_SPECIFIC || bank->role == TOP ||
	       bank->first == caps->core->lbr_from || bank->first == caps->core->lbr_to;
}

static enum dry_access locate(const struct dry_lbr *lbr, uint32_t msr, struct place *place)
{
	const bool shifts =
		lbr->caps.kind == DRY_LBR_ARCHITECTURAL || lbr->caps.kind == DRY_LBR_AMD_V2;

	for (const struct bank *bank = banks; bank < banks + DRY_COUNT(banks); bank++) {
		const uint32_t offset = msr - bank->first;
		const unsigned int index = offset / bank->stride;

		if (index >= bank->count || offset % bank->stride)
			continue;
		if (!exists(lbr, bank, index))
			return fault(lbr, rules[lbr->caps.kind],
				     "this core does not have that register");
		place->role = bank->role;
		place->entry = shifts ? dry_lbr_entry(lbr, index) - lbr->entries : index;
		return DRY_ACCESS_OK;
	}
	return DRY_ACCESS_NOT_MINE;
}

enum dry_access dry_lbr_read(const struct dry_lbr *lbr, uint32_t msr, uint64_t *value)
{
	struct place place;
	const enum dry_access access = locate(lbr, msr, &place);

	if (access == DRY_ACCESS_OK) {
		const struct dry_lbr_entry *entry = &lbr->entries[place.entry];
		const uint64_t values[] = {
			[FROM] = entry->from,	      [TO] = entry->to, [INFO] = entry->info,
			[CONTROL] = lbr->control,     [TOP] = lbr->top, [DEPTH] = lbr->depth,
			[EXTENSION] = lbr->extension,
		};

		*value = values[place.role];
	}
	return access;
}

static enum dry_access fault_on_reserved(const struct dry_lbr *lbr, const char *rule, uint64_t bits)
{
	dry_port_report(lbr->port, DRY_VIOLATION_FAULT, rule,
			"bits %#" PRIx64 " are reserved on this core", bits);
	return DRY_ACCESS_FAULT;
}

static enum dry_access write_control(struct dry_lbr *lbr, uint64_t value)
{
	const bool architectural = lbr->caps.kind == DRY_LBR_ARCHITECTURAL;

	if (value & ~lbr->caps.control_bits)
		return fault_on_reserved(lbr, architectural ? "ALBR-REG-01" : "LBR-SEL-01",
					 value & ~lbr->caps.control_bits);
	if (!architectural && value & DRY_LBR_SELECT_CALL_STACK &&
	    ((value & ~BOTH_RINGS) != CALL_STACK_SELECT || (value & BOTH_RINGS) == BOTH_RINGS))
		dry_port_report(lbr->port, DRY_VIOLATION_UNDEFINED, "LBR-STK-01",
				"call-stack mode needs a select of 3C4H, 3C5H or 3C6H");
	lbr->control = value;
	return DRY_ACCESS_OK;
}

/* ALBR-REG-02. */
static enum dry_access write_depth(struct dry_lbr *lbr, uint64_t value)
{
	if (!value || value % 8 || value > lbr->caps.depth ||
	    !(lbr->caps.depths >> (value / 8 - 1) & 1))
		return fault(lbr, "ALBR-REG-02", "CPUID.1CH:EAX does not list that depth");
	lbr->depth = value;
	dry_lbr_clear(lbr);
	return DRY_ACCESS_OK;
}

static enum dry_access write_extension(struct dry_lbr *lbr, uint64_t value)
{
	const bool brs = lbr->caps.kind == DRY_LBR_BRS;
	const uint64_t reserved = value & ~(brs ? BRS_BITS : DRY_AMD_LBR_ENABLE);

	if (reserved)
		return fault_on_reserved(lbr, rules[lbr->caps.kind], reserved);
	if (brs && (value & DRY_BRS_ONES) != DRY_BRS_ONES)
		dry_port_report(lbr->port, DRY_VIOLATION_UNDEFINED, "BRS-REG-01",
				"bits 4:3 must be written as ones");
	if (brs)
		dry_brs_configure(lbr, value);
	else
		lbr->extension = value;
	return DRY_ACCESS_OK;
}

/* LBR-FMT-02, ALBR-REG-02. */
static enum dry_access write_address(struct dry_lbr *lbr, struct place place, uint64_t value)
{
	const struct dry_lbr_caps *caps = &lbr->caps;
	struct dry_lbr_entry *entry = &lbr->entries[place.entry];

	if (caps->kind == DRY_LBR_ARCHITECTURAL)
		value = dry_sign_extend(value, caps->linear_bits);
	if (place.role == FROM && caps->format == DRY_LBR_FORMAT_TSX && !caps->has_tsx) {
		if ((value ^ dry_sign_extend(value, caps->linear_bits)) & ~DRY_LBR_MISPREDICTED)
			return fault(lbr, "LBR-FMT-02",
				     "without TSX, bits 62:61 must extend the sign of the address");
		value &= ~(DRY_LBR_IN_TX | DRY_LBR_ABORT);
	}
	*(place.role == FROM ? &entry->from : &entry->to) = value;
	return DRY_ACCESS_OK;
}

enum dry_access dry_lbr_write(struct dry_lbr *lbr, uint32_t msr, uint64_t value)
{
	struct place place;
	const enum dry_access access = locate(lbr, msr, &place);

	if (access != DRY_ACCESS_OK)
		return access;
	switch (place.role) {
	case FROM:
	case TO:
		return write_address(lbr, place, value);
	case INFO:
		lbr->entries[place.entry].info = value & lbr->caps.info_bits;
		break;
	case CONTROL:
		return write_control(lbr, value);
	case TOP:
		lbr->top = value % lbr->depth;
		break;
	case DEPTH:
		return write_depth(lbr, value);
	case EXTENSION:
		return write_extension(lbr, value);
	}
	return DRY_ACCESS_OK;
}

static bool is_initial(const struct dry_lbr *lbr)
{
	uint64_t bits = lbr->control;

	for (unsigned int i = 0; i < lbr->depth; i++)
		bits |= lbr->entries[i].from | lbr->entries[i].to | lbr->entries[i].info;
	return !bits;
}

bool dry_lbr_save(const struct dry_lbr *lbr, struct dry_lbr_state *state)
{
	if (is_initial(lbr))
		return false;
	state->control = lbr->control;
	state->depth = lbr->depth;
	state->last_event = (struct dry_lbr_entry){ 0 };
	for (unsigned int age = 0; age < lbr->depth; age++)
		state->entries[age] = *dry_lbr_entry(lbr, age);
	return true;
}

/* ALBR-XS-02. */
enum dry_access dry_lbr_restore(struct dry_lbr *lbr, const struct dry_lbr_state *state)
{
	if (write_control(lbr, state ? state->control : 0) != DRY_ACCESS_OK)
		return DRY_ACCESS_FAULT;
	dry_lbr_clear(lbr);
	for (unsigned int age = 0; state && state->depth == lbr->depth && age < lbr->depth; age++)
		lbr->entries[dry_lbr_entry(lbr, age) - lbr->entries] = state->entries[age];
	return DRY_ACCESS_OK;
}
