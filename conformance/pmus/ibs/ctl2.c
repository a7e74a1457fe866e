// SPDX-License-Identifier: GPL-2.0-only
/*
 * The second control MSRs discard nothing that an event asks for. They may let more through, as the
 * handler can drop the rest. A driver may write an engine's two MSRs in either order, so the
 * filters are judged once it has finished.
 */
#include <inttypes.h>

#include "conformance/harness/callback.h"
#include "conformance/pmus/ibs/engines.h"

static void check_discards(struct harness *harness, const struct ibs_engine *engine, bool wrongly,
			   const char *rule, const char *what)
{
	if (wrongly)
		harness_fail(harness,
			     (struct failed_check){ "ibs-programming", engine->cpu->number,
						    .rule = rule },
			     "%s runs with a second control MSR that discards %s",
			     engine->opened->event, what);
}

static void check_filters(struct harness *harness, const struct ibs_engine *engine)
{
	const struct opened *opened = engine->opened;
	const uint64_t ctl2 = ibs_ctl2(engine);
	const bool op = engine->id == IBS_OP;
	const uint64_t kernel = op ? DRY_IBS_OP2_EXCL_BIT63_SET : DRY_IBS_FETCH2_EXCL_BIT63_SET;
	const uint64_t user = op ? DRY_IBS_OP2_EXCL_BIT63_CLEAR : DRY_IBS_FETCH2_EXCL_BIT63_CLEAR;

	if (!ctl2 || opened->has_unknown_term || !engine->started ||
	    !(ibs_ctl(engine) & engine->kind->enable))
		return;
	check_discards(harness, engine, ctl2 & kernel && !opened->attr.exclude_kernel, "IBS-ABI-17",
		       "kernel code");
	check_discards(harness, engine, ctl2 & user && !opened->attr.exclude_user, "IBS-ABI-17",
		       "user code");
	if (op)
		check_discards(harness, engine,
			       ctl2 & DRY_IBS_OP2_STRM_ST_FILTER && !opened_term(opened, "strmst"),
			       "IBS-ABI-30", "all but streaming stores");
	else
		check_discards(harness, engine,
			       dry_ibs_fetch_threshold(ctl2) > opened_term(opened, "fetchlat"),
			       "IBS-ABI-29", "fetches that are slow enough");
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct ibs_engine *called = ibs_engine_called(event);

	if (called && event->kind == LINUX_RETURN && call_starts(&event->call)) {
		check_filters(harness, called);
	} else if (event->kind == LINUX_NMI_SERVED) {
		ibs_for_each_engine(engine, event->cpu)
			if (engine->served && !engine->calls)
				check_filters(harness, engine);
	}
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	if (event->kind != SIM_WRITE || event->unit != SIM_IBS || event->access.fault)
		return;
	ibs_for_each_engine(engine, event->cpu->number) {
		const uint64_t own = engine->id == IBS_OP ? engine->caps.op_ctl2_bits
							  : engine->caps.fetch_ctl2_bits;

		if (engine->opened && event->access.msr == engine->kind->ctl2 &&
		    event->access.value & ~own)
			harness_fail(harness,
				     (struct failed_check){ "ibs-programming", event->cpu->number,
							    .rule = "IBS-REG-05" },
				     "%s sets bits %#" PRIx64
				     " of its second control MSR, which this part lacks",
				     engine->kind->pmu, event->access.value & ~own);
	}
}

const struct monitor monitor_ibs_ctl2 = {
	.units = 1 << SIM_IBS,
	.hardware = see_hardware,
	.kernel = see_kernel,
};
