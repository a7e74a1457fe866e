// SPDX-License-Identifier: GPL-2.0-only
/* An IBS event gets only the samples that it asks for, and a user-only one no kernel address. */
#include "conformance/pmus/ibs/filter.h"

static bool is_kernel(uint64_t address)
{
	return address & DRY_BIT(63);
}

static bool is_excluded(const struct ibs_engine *engine)
{
	const struct perf_event_attr *attr = &engine->opened->attr;

	return is_kernel(ibs_served_ip(engine)) ? attr->exclude_kernel : attr->exclude_user;
}

static bool involves_kernel(const struct ibs_engine *engine)
{
	const struct dry_instruction *instruction = &engine->served_tag.instruction;

	return engine->id == IBS_OP &&
	       ((ibs_served_access(engine) && is_kernel(instruction->data.address)) ||
		(dry_is_taken_branch(instruction->kind) && is_kernel(instruction->target)));
}

/* 0 for anything but a load. */
static unsigned int load_latency(const struct ibs_engine *engine)
{
	return ibs_served_access(engine) == DRY_LOAD ? engine->served_tag.instruction.data.latency
						     : 0;
}

static unsigned int fetch_latency(const struct ibs_engine *engine)
{
	return dry_get_bits(ibs_register(&engine->served_tag, DRY_IBS_FETCH_CTL),
			    DRY_IBS_FETCH_LAT);
}

static bool lacks_streaming_store(const struct ibs_engine *engine)
{
	return opened_term(engine->opened, "strmst") &&
	       (ibs_served_access(engine) != DRY_STORE ||
		!engine->served_tag.instruction.data.streaming);
}

/*
 * Without a valid RIP the mode is a guess. A sample that just meets a threshold may be kept or
 * dropped.
 */
bool ibs_may_drop(const struct ibs_engine *engine)
{
	const struct perf_event_attr *attr = &engine->opened->attr;
	const uint64_t threshold = opened_term(engine->opened, "ldlat");
	const uint64_t fetch_threshold = opened_term(engine->opened, "fetchlat");

	return !engine->opened->records.handle || engine->opened->has_unknown_term ||
	       ibs_is_bogus(engine) || is_excluded(engine) ||
	       ((attr->exclude_user || attr->exclude_kernel) && !ibs_served_is_exact(engine)) ||
	       (attr->exclude_kernel && involves_kernel(engine)) ||
	       (threshold && load_latency(engine) <= threshold) ||
	       (fetch_threshold && fetch_latency(engine) <= fetch_threshold) ||
	       lacks_streaming_store(engine);
}

static void check_address(struct harness *harness, const struct ibs_engine *engine,
			  const char *field, uint64_t address)
{
	if (is_kernel(address))
		harness_fail(harness,
			     (struct failed_check){ "ibs-leak", engine->cpu->number,
						    .rule = "IBS-ABI-18" },
			     "%s has a record with a kernel address in %s", engine->opened->event,
			     field);
}

/* Of a raw op sample, after its capability word; 0 past its end. */
static uint64_t raw_register(const struct sample *sample, unsigned int index)
{
	const size_t offset = sizeof(uint32_t) + index * sizeof(uint64_t);
	uint64_t value = 0;

	if (offset + sizeof(value) <= sample->raw_size)
		memcpy(&value, sample->raw + offset, sizeof(value));
	return value;
}

static void check_leaks(struct harness *harness, const struct ibs_engine *engine,
			const struct sample *sample)
{
	check_address(harness, engine, "addr", sample->addr);
	if (engine->id == IBS_FETCH)
		return;
	check_address(harness, engine, "IBS_DC_LINADDR",
		      raw_register(sample, DRY_IBS_DC_LINADDR - DRY_IBS_OP_CTL));
	if (engine->caps.branch_target) /* it follows the contiguous ones */
		check_address(harness, engine, "IBS_BR_TARGET",
			      raw_register(sample, DRY_IBS_DC_PHYSADDR - DRY_IBS_OP_CTL + 1));
}

static void check_record(struct harness *harness, const struct ibs_engine *engine,
			 const struct sample *sample)
{
	const struct opened *opened = engine->opened;
	const uint64_t threshold = opened_term(opened, "ldlat");
	struct failed_check failed = { "ibs-filter", engine->cpu->number, .rule = "IBS-ABI-17" };

	if (is_excluded(engine))
		harness_fail(harness, failed, "%s has a record of %s code", opened->event,
			     opened->attr.exclude_kernel ? "kernel" : "user");
	else if (opened->attr.exclude_kernel)
		check_leaks(harness, engine, sample);
	failed.rule = "IBS-ABI-20";
	if (load_latency(engine) < threshold)
		harness_fail(harness, failed, "%s has a record of %s", opened->event,
			     ibs_served_access(engine) == DRY_LOAD ? "a faster load"
								   : "an op that is no load");
	failed.rule = "IBS-ABI-29";
	if (fetch_latency(engine) < opened_term(opened, "fetchlat"))
		harness_fail(harness, failed, "%s has a record of a faster fetch", opened->event);
	failed.rule = "IBS-ABI-30";
	if (lacks_streaming_store(engine))
		harness_fail(harness, failed, "%s has a record of an op that is no streaming store",
			     opened->event);
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct ibs_engine *engine =
		event->kind == USER_SAMPLE ? ibs_engine_serving(event->opened) : NULL;

	if (engine)
		check_record(harness, engine, event->sample);
}

const struct monitor monitor_ibs_filter = {
	.user = see_user,
};
