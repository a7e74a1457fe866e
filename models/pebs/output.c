// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pebs/output.h"

#include <inttypes.h>

#define PAGE_SIZE UINT64_C(4096)
#define MOST_ITEMS 32 /* in a block */
#define MOST_BLOCKS 7

enum block_type {
	BLOCK_GPRS = 0x01,
	BLOCK_BASIC = 0x04,
	BLOCK_MEMORY = 0x05,
	BLOCK_LBRS = 0x08, /* and the next two */
	BLOCK_XMMS = 0x10,
};

static bool goes_to_pt(const struct dry_pebs *pebs)
{
	return pebs->enable & DRY_PEBS_OUTPUT_PT;
}

static bool report_once(struct dry_pebs *pebs, const char *what, uint64_t address)
{
	if (!pebs->bad_buffer_reported)
		dry_port_report(pebs->port, DRY_VIOLATION_UNDEFINED,
				pebs->caps.architectural ? "PEBS-ARCH-01" : "PEBS-DS-01",
				"%s at %#" PRIx64 " is not mapped", what, address);
	pebs->bad_buffer_reported = true;
	return false;
}

static bool put(struct dry_pebs *pebs, const char *what, uint64_t address, const void *data,
		size_t size)
{
	return pebs->port->write(pebs->port->context, address, data, size) ||
	       report_once(pebs, what, address);
}

static void signal_threshold(struct dry_counters *counters, uint64_t status)
{
	counters->global_status |= status;
	dry_counters_raise_interrupt(counters);
}

/* PEBS-INT-02: Goldmont gives the record up, and reloads nothing. */
static void signal_stray_index(struct dry_counters *counters, uint64_t served)
{
	if (counters->caps.core->id != DRY_GOLDMONT && counters->caps.core->id != DRY_GOLDMONT_PLUS)
		return;
	counters->armed &= ~served;
	counters->global_status &= ~served;
	signal_threshold(counters, DRY_GLOBAL_PEBS_BUFFER);
}

/* PEBS-DS-01, PEBS-INT-01, PEBS-INT-02. */
static bool write_to_debug_store(struct dry_pebs *pebs, const struct dry_pebs_record *record)
{
	const uint64_t address = pebs->counters->bts->ds_area + DRY_PEBS_AREA_OFFSET;
	const size_t size = sizeof(uint64_t) * record->size;
	struct dry_pebs_area area;

	if (!pebs->port->read(pebs->port->context, address, &area, sizeof(area)))
		return report_once(pebs, "the DS area", pebs->counters->bts->ds_area);
	if (area.index < area.base || area.index > area.maximum) {
		signal_stray_index(pebs->counters, record->served);
		return false;
	}
	if (area.maximum - area.index < size ||
	    !put(pebs, "the record", area.index, record->words, size))
		return false;
	area.index += size;
	put(pebs, "the index", address + offsetof(struct dry_pebs_area, index), &area.index,
	    sizeof(area.index));
	if (area.index >= area.threshold)
		signal_threshold(pebs->counters, DRY_GLOBAL_PEBS_BUFFER);
	return true;
}

/* PEBS-ARCH-01. */
static bool write_to_own_buffer(struct dry_pebs *pebs, const struct dry_pebs_record *record)
{
	const uint64_t offset = pebs->index & DRY_PEBS_INDEX_OFFSET;
	const size_t size = sizeof(uint64_t) * record->size;

	/* The index cannot point to the very end of the largest buffer. */
	if (offset + size > PAGE_SIZE << (pebs->base & DRY_PEBS_BASE_ORDER) ||
	    offset + size > DRY_PEBS_INDEX_OFFSET)
		pebs->index |= DRY_PEBS_INDEX_FULL;
	if (pebs->index & DRY_PEBS_INDEX_FULL ||
	    !put(pebs, "the record", (pebs->base & DRY_PEBS_BASE_ADDRESS) + offset, record->words,
		 size))
		return false;
	pebs->index += size;
	if (pebs->index & DRY_PEBS_INDEX_INTERRUPT &&
	    offset + size >= 16 * dry_get_bits(pebs->index, DRY_PEBS_INDEX_THRESHOLD))
		signal_threshold(pebs->counters, DRY_GLOBAL_ARCH_PEBS);
	return true;
}

/* PEBS-PT-01. No type of block is defined for the counters' values. */
static void send_to_pt(struct dry_pebs *pebs, const struct dry_pebs_record *record)
{
	const struct {
		uint8_t type;
		unsigned int words;
	} groups[] = {
		{ BLOCK_BASIC, 3 },
		{ BLOCK_MEMORY, record->groups & DRY_PEBS_MEMORY ? 4 : 0 },
		{ BLOCK_GPRS, record->groups & DRY_PEBS_GPRS ? 18 : 0 },
		{ BLOCK_XMMS, record->groups & DRY_PEBS_XMMS ? 32 : 0 },
		{ BLOCK_LBRS, record->branch_words },
	};
	/* The word with the format and the size is left out. */
	const uint64_t *next = record->words + 1;
	struct dry_pt_block blocks[MOST_BLOCKS];
	unsigned int count = 0;

	for (size_t i = 0; i < DRY_COUNT(groups); i++) {
		uint8_t type = groups[i].type;

		for (unsigned int left = groups[i].words; left;) {
			const unsigned int items = left < MOST_ITEMS ? left : MOST_ITEMS;

			blocks[count++] = (struct dry_pt_block){ next, items, type++ };
			next += items;
			left -= items;
		}
	}
	if (pebs->pt)
		dry_pt_send_blocks(pebs->pt, blocks, count);
	if (pebs->enable & DRY_PEBS_PMI_AFTER_EACH)
		dry_counters_raise_interrupt(pebs->counters);
}

bool dry_pebs_output(struct dry_pebs *pebs, const struct dry_pebs_record *record)
{
	if (goes_to_pt(pebs)) {
		send_to_pt(pebs, record);
		return true;
	}
	if (pebs->caps.architectural)
		return write_to_own_buffer(pebs, record);
	return write_to_debug_store(pebs, record);
}

uint64_t dry_pebs_reset_value(const struct dry_pebs *pebs, unsigned int number)
{
	const struct dry_counters *counters = pebs->counters;
	const uint64_t reload = counters->counters[number].cfg_c & DRY_CFG_C_RELOAD;
	/* Up to format 4, the fixed counters' values follow those of eight general ones. */
	const unsigned int index = number >= DRY_GLOBAL_FIRST_FIXED && pebs->caps.format < 5
					   ? number - DRY_GLOBAL_FIRST_FIXED + 8
					   : number;
	uint64_t value = 0;

	if (pebs->caps.architectural)
		return reload ? reload | ~DRY_CFG_C_RELOAD : 0;
	if (goes_to_pt(pebs))
		return pebs->reloads[number];
	pebs->port->read(pebs->port->context,
			 counters->bts->ds_area + DRY_PEBS_RESET_OFFSET + sizeof(value) * index,
			 &value, sizeof(value));
	return value;
}
