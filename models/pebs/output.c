// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pebs/output.h"

#include <inttypes.h>

#define PAGE_SIZE UINT64_C(4096)
#define BASIC_WORDS 4
#define MOST_ITEMS 32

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

/* PEBS-DS-01, PEBS-INT-01, PEBS-INT-02. */
static bool write_to_debug_store(struct dry_pebs *pebs, const struct dry_pebs_record *record)
{
	const uint64_t address = pebs->counters->bts->ds_area + DRY_PEBS_AREA_OFFSET;
	const size_t size = sizeof(uint64_t) * record->size;
	struct dry_pebs_area area;

	if (!pebs->port->read(pebs->port->context, address, &area, sizeof(area)))
		return report_once(pebs, "the DS area", pebs->counters->bts->ds_area);
	if (area.index < area.base || area.index > area.maximum ||
	    area.maximum - area.index < size ||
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

	if (offset + size > PAGE_SIZE << (pebs->base & DRY_PEBS_BASE_ORDER))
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

/* PEBS-PT-01. */
static void send_to_pt(struct dry_pebs *pebs, const struct dry_pebs_record *record)
{
	static const struct {
		uint64_t bit;
		uint8_t type, words;
	} groups[] = {
		{ DRY_PEBS_MEMORY, 0x05, 4 },	     { DRY_PEBS_GPRS, 0x01, 18 },
		{ DRY_PEBS_XMMS, 0x10, 32 },	     { DRY_PEBS_LBRS, 0x08, MOST_ITEMS },
		{ DRY_PEBS_LBRS, 0x09, MOST_ITEMS }, { DRY_PEBS_LBRS, 0x0a, MOST_ITEMS },
	};
	/* The word with the format and the size is left out. */
	struct dry_pt_block blocks[1 + DRY_COUNT(groups)] = {
		{ record->words + 1, BASIC_WORDS - 1, 0x04 },
	};
	unsigned int count = 1, taken = BASIC_WORDS;

	for (size_t i = 0; i < DRY_COUNT(groups) && taken < record->size; i++) {
		const unsigned int left = record->size - taken;

		if (!(record->groups & groups[i].bit))
			continue;
		blocks[count] =
			(struct dry_pt_block){ record->words + taken,
					       left < groups[i].words ? left : groups[i].words,
					       groups[i].type };
		taken += blocks[count++].count;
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
	return (pebs->caps.architectural ? write_to_own_buffer : write_to_debug_store)(pebs,
										       record);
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
