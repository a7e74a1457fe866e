// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/topa.h"

#include <inttypes.h>

#include "models/pt/pt.h"
#include "models/random.h"

#define PAGE_SIZE UINT64_C(4096)
#define ENTRY_SIZE 8
/* PT-TOPA-11: how many bytes are left in the region when a single-entry part signals its PMI. */
#define LEAST_PMI_MARGIN 384
#define MOST_PMI_MARGIN 512

#define BAD_ENTRY(pt, rule, index, format, ...)                                                  \
	DRY_PT_OUTPUT_ERROR(pt, rule, "entry %" PRIu32 " of the ToPA table at %#" PRIx64 format, \
			    index, (pt)->output.base, __VA_ARGS__)

static bool single_entry(const struct dry_pt *pt)
{
	return !dry_pt_has(&pt->caps, DRY_CAP_PT_TOPA_MULTI);
}

static uint32_t current_index(const struct dry_pt_output *output)
{
	return dry_get_bits(output->mask_or_index, DRY_PTRS_MASK_OR_INDEX);
}

/* PT-TOPA-03: one past the largest index is 0 again. */
static void move_to(struct dry_pt_output *output, uint32_t index)
{
	output->mask_or_index = dry_set_bits(output->mask_or_index, DRY_PTRS_MASK_OR_INDEX, index);
	output->offset = 0;
}

static uint64_t region_size(uint64_t entry)
{
	return PAGE_SIZE << dry_get_bits(entry, DRY_TOPA_SIZE);
}

/* PT-TOPA-02. */
static bool read_entry(struct dry_pt *pt, uint32_t index, uint64_t *entry)
{
	const uint64_t address = pt->output.base + (uint64_t)index * ENTRY_SIZE;
	uint8_t bytes[ENTRY_SIZE];

	*entry = 0;
	if (!pt->port->read(pt->port->context, address, bytes, sizeof(bytes)))
		return BAD_ENTRY(pt, "PT-ERR-09", index, " is unreadable: no memory at %#" PRIx64,
				 address);
	for (unsigned int i = 0; i < ENTRY_SIZE; i++)
		*entry |= (uint64_t)bytes[i] << 8 * i;
	return true;
}

static bool check_end(struct dry_pt *pt, uint32_t index, uint64_t entry)
{
	if (entry & (DRY_TOPA_INT | DRY_TOPA_STOP))
		return BAD_ENTRY(pt, "PT-ERR-07", index, " has END together with %s",
				 entry & DRY_TOPA_INT ? "INT" : "STOP");
	if (index == 0)
		return BAD_ENTRY(pt, "PT-ERR-07", index,
				 " is an END, %#" PRIx64 ", and comes first", entry);
	return true;
}

static bool check_entry(struct dry_pt *pt, uint32_t index, uint64_t entry)
{
	const uint64_t reserved = entry & ~dry_fields_mask(dry_topa_entry_fields);
	const uint64_t address = entry & DRY_TOPA_ADDRESS;

	if ((entry & DRY_TOPA_END) && (entry & DRY_MASK(11, 10)))
		return BAD_ENTRY(pt, "PT-ERR-04", index,
				 " links to %#" PRIx64 ", which is not aligned to 4 KiB",
				 entry & DRY_MASK(63, 10));
	if (reserved)
		return BAD_ENTRY(pt, "PT-ERR-03", index, " sets reserved bits %#" PRIx64, reserved);
	if (!dry_pt_is_physical(&pt->caps, address))
		return BAD_ENTRY(pt, "PT-ERR-03", index,
				 " names %#" PRIx64 ", beyond MAXPHYADDR (%u bits)", address,
				 pt->caps.physical_bits);
	if (entry & DRY_TOPA_END)
		return check_end(pt, index, entry);
	if (address & (region_size(entry) - 1))
		return BAD_ENTRY(pt, "PT-ERR-05", index,
				 " names %#" PRIx64 ", not aligned to its size of %" PRIu64 " KiB",
				 address, region_size(entry) / 1024);
	return true;
}

/* PT-TOPA-10: what must follow the one output entry, on a part that allows no more. */
static bool check_closing_entry(struct dry_pt *pt, uint32_t index)
{
	uint64_t entry;

	if (!read_entry(pt, index, &entry))
		return false;
	if (index != 1 || !(entry & DRY_TOPA_END) || (entry & DRY_TOPA_ADDRESS) != pt->output.base)
		return BAD_ENTRY(pt, "PT-ERR-08", index, ": %s",
				 "CPUID.14H.0:ECX[1] is 0, so entry 1 must END back to the table");
	return check_entry(pt, index, entry);
}

static bool enter_region(struct dry_pt *pt, uint32_t index, uint64_t entry)
{
	struct dry_pt_output *output = &pt->output;

	output->entry = entry;
	output->address = entry & DRY_TOPA_ADDRESS;
	output->size = region_size(entry);
	if (output->offset >= output->size)
		return BAD_ENTRY(pt, "PT-ERR-06", index,
				 " has %#" PRIx64 " bytes, and the output offset is %#" PRIx32,
				 output->size, output->offset);
	if (single_entry(pt) && (entry & DRY_TOPA_INT))
		output->early_pmi_offset =
			output->size -
			dry_random_between(&pt->random, LEAST_PMI_MARGIN, MOST_PMI_MARGIN);
	return true;
}

/* This follows one END at most, since no table may begin with one. */
static bool load_entry(struct dry_pt *pt)
{
	const uint32_t index = current_index(&pt->output);
	uint64_t entry;

	if (!read_entry(pt, index, &entry) || !check_entry(pt, index, entry))
		return false;
	if (single_entry(pt) && !check_closing_entry(pt, index ? index : 1))
		return false;
	if (!(entry & DRY_TOPA_END))
		return enter_region(pt, index, entry);
	pt->output.base = entry & DRY_TOPA_ADDRESS;
	move_to(&pt->output, 0);
	return load_entry(pt);
}

bool dry_pt_topa_open(struct dry_pt *pt)
{
	if (pt->output.base & (PAGE_SIZE - 1))
		return DRY_PT_OUTPUT_ERROR(pt, "PT-ERR-04",
					   "the ToPA table at %#" PRIx64 " is not aligned to 4 KiB",
					   pt->output.base);
	return load_entry(pt);
}

void dry_pt_topa_advance(struct dry_pt *pt)
{
	struct dry_pt_output *output = &pt->output;

	if (output->early_pmi_offset && output->offset >= output->early_pmi_offset) {
		output->early_pmi_offset = 0;
		dry_pt_pmi_signal(pt);
	}
	if (output->offset < output->size)
		return;
	/* PT-TOPA-07. */
	if ((output->entry & DRY_TOPA_INT) && !single_entry(pt))
		dry_pt_pmi_signal(pt);
	/* PT-TOPA-05, PT-TOPA-06: the pointers stay at the end of the region. */
	if (output->entry & DRY_TOPA_STOP) {
		dry_pt_output_end(pt, DRY_STATUS_STOPPED);
		return;
	}
	move_to(output, current_index(output) + 1);
	load_entry(pt);
}
