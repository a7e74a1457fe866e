// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/identity.h"

#include <string.h>

/* The other leaves ignore ECX. */
static bool has_subleaves(uint32_t leaf)
{
	return leaf == 0x7 || leaf == 0xd || leaf == 0x14 || leaf == 0x23;
}

static size_t find_leaf(const struct dry_identity *identity, uint32_t leaf, uint32_t subleaf)
{
	size_t i = 0;

	for (; i < identity->leaf_count; i++)
		if (identity->leaves[i].leaf == leaf &&
		    (identity->leaves[i].subleaf == subleaf || !has_subleaves(leaf)))
			break;
	return i;
}

static size_t find_msr(const struct dry_identity *identity, uint32_t address)
{
	size_t i = 0;

	while (i < identity->msr_count && identity->msrs[i].address != address)
		i++;
	return i;
}

void dry_cpuid(const struct dry_identity *identity, uint32_t leaf, uint32_t subleaf,
	       uint32_t value[4])
{
	const size_t i = find_leaf(identity, leaf, subleaf);

	if (i < identity->leaf_count)
		memcpy(value, identity->leaves[i].value, sizeof(identity->leaves[i].value));
	else
		memset(value, 0, 4 * sizeof(*value));
}

uint32_t *dry_identity_edit_leaf(struct dry_identity *identity, uint32_t leaf, uint32_t subleaf)
{
	const size_t i = find_leaf(identity, leaf, subleaf);

	if (i == DRY_MAX_LEAVES)
		return NULL;
	if (i == identity->leaf_count)
		identity->leaves[identity->leaf_count++] =
			(struct dry_leaf){ .leaf = leaf, .subleaf = subleaf };
	return identity->leaves[i].value;
}

bool dry_identity_msr(const struct dry_identity *identity, uint32_t address, uint64_t *value)
{
	const size_t i = find_msr(identity, address);

	if (i == identity->msr_count)
		return false;
	*value = identity->msrs[i].value;
	return true;
}

uint64_t *dry_identity_edit_msr(struct dry_identity *identity, uint32_t address)
{
	const size_t i = find_msr(identity, address);

	if (i == DRY_MAX_CONSTANT_MSRS)
		return NULL;
	if (i == identity->msr_count)
		identity->msrs[identity->msr_count++] =
			(struct dry_constant_msr){ .address = address };
	return &identity->msrs[i].value;
}
