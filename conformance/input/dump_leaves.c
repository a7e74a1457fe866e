// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/dump_leaves.h"

#include "conformance/input/identity.h"
#include "models/bits.h"
#include "models/capability.h"

#define EXTENDED 0x80000000

/* Nonzero bits in another leaf. A @mask of 0 asks for none. */
struct announcement {
	uint32_t leaf, subleaf;
	enum dry_cpuid_register reg;
	uint32_t mask;
};

/* A leaf comes after the one that announces it. */
static const struct used_leaf {
	uint32_t leaf, subleaf;
	uint32_t vendor; /* the only one on whose parts it is needed, or 0 */
	struct announcement by;
	bool optional; /* without it, the CPU only lacks a feature */
} used[] = {
	{ .leaf = 0x0 },
	{ .leaf = 0x1 },
	{ .leaf = 0x7 },
	{ 0x7, 1, .by = { 0x7, 0, DRY_EAX, UINT32_MAX } },
	{ 0xa, .vendor = DRY_VENDOR_INTEL },
	{ 0xd, 1, .optional = true },
	{ 0x14, .by = { 0x7, 0, DRY_EBX, DRY_BIT(25) } },
	{ 0x14, 1, .by = { 0x14, 0, DRY_EAX, UINT32_MAX } },
	{ 0x15, .vendor = DRY_VENDOR_INTEL },
	{ 0x16, .vendor = DRY_VENDOR_INTEL },
	{ 0x1a, .by = { 0x7, 0, DRY_EDX, DRY_BIT(15) } },
	{ 0x1c, .by = { 0x7, 0, DRY_EDX, DRY_BIT(19) } },
	{ 0x23, .by = { 0x7, 1, DRY_EAX, DRY_BIT(8) } },
	{ 0x23, 1, .by = { 0x23, 0, DRY_EAX, DRY_BIT(1) } },
	{ 0x23, 2, .by = { 0x23, 0, DRY_EAX, DRY_BIT(2) }, .optional = true },
	{ 0x23, 3, .by = { 0x23, 0, DRY_EAX, DRY_BIT(3) } },
	{ 0x23, 4, .by = { 0x23, 0, DRY_EAX, DRY_BIT(4) } },
	{ 0x23, 5, .by = { 0x23, 0, DRY_EAX, DRY_BIT(5) } },
	{ .leaf = EXTENDED },
	{ .leaf = 0x80000001 },
	{ .leaf = 0x80000008 },
	{ 0x8000001b, .by = { 0x80000001, 0, DRY_ECX, DRY_BIT(10) } },
	{ 0x80000022, .vendor = DRY_VENDOR_AMD },
};

bool dump_leaf_is_used(uint32_t leaf, uint32_t subleaf)
{
	for (size_t i = 0; i < G_N_ELEMENTS(used); i++)
		if (used[i].leaf == leaf && used[i].subleaf == subleaf)
			return true;
	return false;
}

/* The first leaf of each range gives the highest. */
static bool is_in_range(const struct dry_identity *identity, uint32_t leaf)
{
	const uint32_t first = leaf & EXTENDED;
	uint32_t value[4];

	dry_cpuid(identity, first, 0, value);
	return leaf == first || (leaf <= value[DRY_EAX] && (value[DRY_EAX] & EXTENDED) == first);
}

static bool is_needed(const struct dry_identity *identity, const struct used_leaf *entry)
{
	uint32_t value[4];

	if (entry->optional ||
	    (entry->vendor && entry->vendor != dry_capability_get(identity, DRY_CAP_VENDOR)))
		return false;
	dry_cpuid(identity, entry->by.leaf, entry->by.subleaf, value);
	return !entry->by.mask || value[entry->by.reg] & entry->by.mask;
}

static void append_name(GString *names, const struct used_leaf *entry)
{
	g_string_append_printf(names, "%s0x%x", names->len ? ", " : "", entry->leaf);
	if (entry->subleaf)
		g_string_append_printf(names, ".%u", entry->subleaf);
}

void dump_leaves_keep(const struct dry_identity *dumped, struct dry_identity *kept,
		      GString *missing)
{
	for (const struct used_leaf *entry = used; entry < used + G_N_ELEMENTS(used); entry++) {
		if (!is_in_range(kept, entry->leaf))
			continue;
		if (identity_has_leaf(dumped, entry->leaf, entry->subleaf))
			dry_cpuid(dumped, entry->leaf, entry->subleaf,
				  dry_identity_edit_leaf(kept, entry->leaf, entry->subleaf));
		else if (is_needed(kept, entry))
			append_name(missing, entry);
	}
}
