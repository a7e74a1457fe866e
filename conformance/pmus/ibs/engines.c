// SPDX-License-Identifier: GPL-2.0-only
/*
 * Judges nothing. monitor_ibs_before hears of an event ahead of the IBS monitors, and
 * monitor_ibs_after behind them, so that they see an engine's event from add to the end of del.
 */
#include "conformance/pmus/ibs/engines.h"

#include "conformance/harness/callback.h"

/* The core PMU's event for retired micro-ops (IBS-ABI-09). */
#define RETIRED_OPS 0xc1

static const struct ibs_kind kinds[IBS_ENGINES] = {
	[IBS_FETCH] = { "ibs_fetch", DRY_IBS_FETCH_CTL, DRY_IBS_FETCH_CTL2, DRY_IBS_FETCH_EN,
			DRY_IBS_FETCH_VAL, dry_ibs_fetch_period, DRY_IBS_COUNT_UNIT },
	[IBS_OP] = { "ibs_op", DRY_IBS_OP_CTL, DRY_IBS_OP_CTL2, DRY_IBS_OP_EN, DRY_IBS_OP_VAL,
		     dry_ibs_op_period, 9 * DRY_IBS_COUNT_UNIT },
};

static struct ibs_engine engines[SIM_CPUS][IBS_ENGINES];
static struct dry_instruction latest_instruction;
static GPtrArray *histories;

static struct ibs_history *history_of(const struct opened *opened)
{
	return monitor_state(&histories, opened, sizeof(struct ibs_history));
}

const struct ibs_engine *ibs_engine(unsigned int cpu, enum ibs_engine_id id)
{
	return engines[cpu][id].kind ? &engines[cpu][id] : NULL;
}

const struct ibs_engine *ibs_engine_touched(const struct sim_event *event)
{
	const bool access = event->kind == SIM_READ || event->kind == SIM_WRITE;

	if (event->unit != SIM_IBS ||
	    (access ? event->access.fault != NULL : event->kind != SIM_MARK))
		return NULL;
	ibs_for_each_engine(engine, event->cpu->number)
		if (engine->kind->ctl == (access ? event->access.msr : event->mark.position))
			return engine;
	return NULL;
}

const struct ibs_engine *ibs_engine_changed(const struct sim_event *event,
					    struct ibs_change *change)
{
	const struct sim_access *write = &event->access;

	if (event->unit != SIM_IBS || event->kind != SIM_WRITE || write->fault)
		return NULL;
	ibs_for_each_engine(engine, event->cpu->number) {
		if (write->msr == engine->kind->ctl && !(ibs_ctl2(engine) & DRY_IBS_CTL2_DIS)) {
			*change = (struct ibs_change){ write->value, write->old_value };
			return engine;
		}
		if (write->msr == engine->kind->ctl2 &&
		    (write->old_value ^ ibs_ctl2(engine)) & DRY_IBS_CTL2_DIS) {
			*change =
				(struct ibs_change){ ibs_ctl(engine),
						     ibs_effective_ctl(engine, write->old_value) };
			return engine;
		}
	}
	return NULL;
}

const struct ibs_engine *ibs_engine_called(const struct linux_event *event)
{
	if (!is_callback(event))
		return NULL;
	ibs_for_each_engine(engine, event->cpu)
		if (engine->opened && engine->event_id == event->call.id)
			return engine;
	return NULL;
}

const struct ibs_engine *ibs_engine_serving(const struct opened *opened)
{
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		ibs_for_each_engine(engine, cpu)
			if (engine->served && engine->opened == opened)
				return engine;
	return NULL;
}

const struct ibs_history *ibs_history(const struct opened *opened)
{
	return history_of(opened);
}

bool ibs_served_is_exact(const struct ibs_engine *engine)
{
	return engine->id == IBS_FETCH || !engine->caps.rip_invalid ||
	       !(ibs_register(&engine->served_tag, DRY_IBS_OP_DATA) & DRY_IBS_DATA_RIP_INVALID);
}

uint64_t ibs_served_ip(const struct ibs_engine *engine)
{
	const struct ibs_tag *tag = &engine->served_tag;

	if (!ibs_served_is_exact(engine))
		return engine->interrupted.ip;
	if (engine->id == IBS_FETCH && !(ibs_register(tag, DRY_IBS_FETCH_CTL) & DRY_IBS_FETCH_COMP))
		return tag->instruction.wrong_path;
	return tag->instruction.address;
}

/* Of a store's two ops, only the first has the access. */
enum dry_data_access ibs_served_access(const struct ibs_engine *engine)
{
	const struct dry_instruction *instruction = &engine->served_tag.instruction;
	const uint64_t data3 = ibs_register(&engine->served_tag, DRY_IBS_OP_DATA3);

	if (engine->id == IBS_FETCH ||
	    (instruction->ops > 1 && !(data3 & (DRY_IBS_DATA3_LD_OP | DRY_IBS_DATA3_ST_OP))))
		return DRY_NO_DATA;
	return instruction->access;
}

static struct ibs_engine *writable(const struct ibs_engine *engine)
{
	return engine ? &engines[engine->cpu->number][engine->id] : NULL;
}

static bool see_instruction(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	latest_instruction = *event->detail.instruction;
	return ibs_engine(event->cpu->number, IBS_FETCH);
}

static void take_tag(struct ibs_engine *engine)
{
	engine->latest.instruction = latest_instruction;
	for (uint32_t i = 0; i < DRY_IBS_MSR_COUNT; i++)
		engine->latest.registers[i] =
			dry_ibs_peek(&engine->cpu->ibs, DRY_IBS_FETCH_CTL + i);
	engine->waiting = true;
	engine->stale = false;
	engine->was_waiting = false; /* any earlier sample is overwritten */
}

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	struct ibs_engine *engine = writable(ibs_engine_touched(event));
	struct ibs_change change;
	const struct ibs_engine *changed = ibs_engine_changed(event, &change);

	if (engine && event->kind == SIM_READ)
		engine->ever_read |= event->access.value;
	if (changed && ibs_rearms_for_stale(changed, change.value))
		history_of(changed->opened)->misled = true;
	if (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_NMI) {
		ibs_for_each_engine(each, event->cpu->number) {
			writable(each)->interrupted = interrupted_code(event->cpu);
			writable(each)->was_waiting = each->waiting;
		}
	} else if (engine && event->kind == SIM_MARK && event->mark.kind == DRY_MARK_SAMPLED) {
		take_tag(engine);
	} else if (engine && event->kind == SIM_READ && event->cpu->in_nmi && engine->started &&
		   engine->waiting && !engine->served &&
		   event->access.value & engine->kind->valid) {
		engine->served_tag = engine->latest;
		engine->served = true;
		engine->waiting = false;
	}
}

static void add(struct harness *harness, const struct linux_event *event)
{
	struct opened *opened = opened_with_id(harness, event->call.opened_id);

	for (enum ibs_engine_id id = 0; opened && id < IBS_ENGINES; id++) {
		struct ibs_engine *engine = &engines[event->cpu][id];

		engine->kind = &kinds[id];
		engine->id = id;
		engine->cpu = &harness->machine.cpus[event->cpu];
		if (engine->opened || !g_str_equal(event->call.pmu, kinds[id].pmu))
			continue;
		dry_ibs_caps_init(&engine->caps, engine->cpu->identity);
		engine->opened = opened;
		engine->event_id = event->call.id;
		engine->counts_ops = opened->unit == SIM_IBS ? opened_term(opened, "cnt_ctl")
							     : opened->attr.config == RETIRED_OPS;
		history_of(opened)->added = true;
		history_of(opened)->unprivileged |= opened->unprivileged;
	}
}

static void before_kernel(struct harness *harness, const struct linux_event *event)
{
	struct ibs_engine *engine;

	if (event->kind == LINUX_NMI_SERVED) {
		/* At once, so that it is clear which sample a record is of. */
		ibs_for_each_engine(each, event->cpu)
			if (each->opened)
				reader_read_records(harness, each->opened);
	}
	if (event->kind != LINUX_CALL)
		return;
	if (event->call.callback == LINUX_ADD && unit_of_pmu(event->call.pmu) == SIM_IBS)
		add(harness, event);
	engine = writable(ibs_engine_called(event));
	if (engine) {
		engine->calls++;
		engine->stale |= !engine->started && call_starts(&event->call);
		engine->started |= call_starts(&event->call);
	}
}

static void end_nmi(struct ibs_engine *engine)
{
	const uint64_t ctl = ibs_ctl(engine);

	engine->served = false;
	engine->started &= engine->calls || ctl & engine->kind->enable;
	engine->waiting &= !engine->was_waiting || (engine->started && ctl & engine->kind->valid);
}

static void after_kernel(G_GNUC_UNUSED struct harness *harness, const struct linux_event *event)
{
	struct ibs_engine *engine = writable(ibs_engine_called(event));
	const struct linux_call *call = &event->call;

	if (event->kind == LINUX_NMI_SERVED) {
		ibs_for_each_engine(each, event->cpu)
			end_nmi(writable(each));
	} else if (engine && event->kind == LINUX_RETURN) {
		engine->calls--;
		engine->started &= !call_leaves(call) && !call_stops(call);
		if (call_leaves(call))
			engine->opened = NULL;
	}
}

static void see_user(G_GNUC_UNUSED struct harness *harness, const struct user_event *event)
{
	if (event->kind == USER_PERIOD)
		history_of(event->opened)->new_period = true;
}

const struct monitor monitor_ibs_before = {
	.units = 1 << SIM_IBS,
	.instruction = see_instruction,
	.hardware = see_hardware,
	.kernel = before_kernel,
	.user = see_user,
};

const struct monitor monitor_ibs_after = {
	.kernel = after_kernel,
};
