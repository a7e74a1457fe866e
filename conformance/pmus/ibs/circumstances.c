// SPDX-License-Identifier: GPL-2.0-only
/* The circumstances that findings about IBS can name. */
#include "conformance/harness/callback.h"
#include "conformance/harness/circumstances.h"
#include "conformance/harness/monitor.h"
#include "conformance/pmus/ibs/engines.h"

/* MaxCnt counts in sixteens. An op engine needs 9 of them: IBS-OP-11. */
#define IBS_MAX_CNT 0xffff
#define IBS_LEAST_FETCHES 16
#define IBS_LEAST_OPS 144

static bool uses_disable_bit;

circumstance_set ibs_circumstances(struct harness *harness, const struct opened *opened)
{
	const struct perf_event_attr *attr = &opened->attr;
	const bool fetch = g_str_has_prefix(opened->event, "ibs_fetch");
	const uint64_t max_cnt = opened->unit == SIM_IBS ? attr->config & IBS_MAX_CNT : 0;
	const uint64_t extension = fetch ? 0 : attr->config & DRY_IBS_OP_MAX_CNT_EXT;
	const uint64_t period = attr->freq	      ? 0
				: attr->sample_period ? attr->sample_period
						      : 16 * max_cnt + extension;

	if (opened->unit != SIM_IBS &&
	    !(attr->precise_ip && dry_capability_get(harness->job->core_types, DRY_CAP_IBS)))
		return 0;
	return CIRCUMSTANCE(ibs) | IF(ibs_without_disable_bit, !uses_disable_bit) |
	       IF(ibs_fetch, fetch) | IF(ibs_op, !fetch) |
	       IF(sample_filter, opened_term(opened, "swfilt") || opened_term(opened, "ldlat")) |
	       IF(period_in_config, max_cnt || extension) |
	       IF(long_period, period > 16 * IBS_MAX_CNT) |
	       IF(short_period, period && period < (fetch ? IBS_LEAST_FETCHES : IBS_LEAST_OPS));
}

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	const struct sim_access *write = &event->access;

	uses_disable_bit |= event->kind == SIM_WRITE &&
			    (write->msr == DRY_IBS_OP_CTL2 || write->msr == DRY_IBS_FETCH_CTL2) &&
			    write->value & DRY_IBS_CTL2_DIS;
}

static bool has_overshot(struct sim_cpu *cpu, const struct opened *opened)
{
	const uint64_t ctl = dry_ibs_peek(&cpu->ibs, DRY_IBS_OP_CTL);

	return opened && ctl & DRY_IBS_OP_VAL &&
	       (opened->attr.freq ||
		dry_get_bits(ctl, DRY_IBS_OP_CUR_CNT) + IBS_LEAST_OPS > opened->attr.sample_period);
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct linux_call *call = &event->call;

	if (is_callback(event) && call_stops(call) && unit_of_pmu(call->pmu) == SIM_IBS &&
	    has_overshot(&harness->machine.cpus[event->cpu],
			 opened_with_id(harness, call->opened_id)))
		circumstances_add(CIRCUMSTANCE(overshoot_at_stop));
}

const struct monitor monitor_ibs_circumstances = {
	.units = 1 << SIM_IBS,
	.essential = true,
	.hardware = see_hardware,
	.kernel = see_kernel,
};
