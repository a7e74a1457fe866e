/* SPDX-License-Identifier: GPL-2.0-only */
/* What each IBS engine is doing, and for which event, as the IBS monitors need to know it. */
#ifndef DRYPMU_CONFORMANCE_PMUS_IBS_ENGINES_H
#define DRYPMU_CONFORMANCE_PMUS_IBS_ENGINES_H

#include "conformance/harness/monitor.h"
#include "conformance/monitors/interrupted.h"

enum ibs_engine_id {
	IBS_FETCH,
	IBS_OP,
	IBS_ENGINES,
};

struct ibs_kind {
	const char *pmu;
	uint32_t ctl, ctl2;
	uint64_t enable;
	uint64_t valid;
	uint32_t (*period)(uint64_t ctl);
	uint32_t least_period;
};

/* A sample as hardware made it. */
struct ibs_tag {
	struct dry_instruction instruction;
	uint64_t registers[DRY_IBS_MSR_COUNT];
};

struct ibs_engine {
	const struct ibs_kind *kind;
	enum ibs_engine_id id;
	const struct sim_cpu *cpu;
	struct dry_ibs_caps caps;

	struct opened *opened; /* from add to del */
	uint64_t event_id;
	bool counts_ops;    /* by the user's wish */
	bool started;	    /* from the call that starts it to the return of one that stops it */
	unsigned int calls; /* callbacks under way */
	uint64_t ever_read; /* each bit that a read of the control MSR has shown as 1 */

	struct ibs_tag latest;
	bool waiting; /* no NMI handler has seen @latest */
	bool stale;   /* the engine has been stopped and started since */

	/* The NMI under way, or the last one. */
	struct interrupted interrupted;
	bool was_waiting; /* at its start */
	bool served;
	struct ibs_tag served_tag;
};

/* Of an event that the case opened. */
struct ibs_history {
	bool added;
	bool unprivileged; /* its user may not watch the kernel */
	bool new_period;   /* PERF_EVENT_IOC_PERIOD has succeeded */
	bool misled;	   /* ibs-stale has failed, so its periods are bound to be off too */
};

/* What a write does to an engine, as values of its first control MSR: see ibs_effective_ctl(). */
struct ibs_change {
	uint64_t value;
	uint64_t old_value;
};

/* NULL until an IBS event is added on that CPU. */
const struct ibs_engine *ibs_engine(unsigned int cpu, enum ibs_engine_id id);
/* The one that @event concerns: by an access to its first control MSR, or by a mark. Or NULL. */
const struct ibs_engine *ibs_engine_touched(const struct sim_event *event);
/* The one whose Dis @event flips, or whose first control MSR it writes with Dis clear. Or NULL. */
const struct ibs_engine *ibs_engine_changed(const struct sim_event *event,
					    struct ibs_change *change);
/* The one that has the event of this callback, or NULL. */
const struct ibs_engine *ibs_engine_called(const struct linux_event *event);
/* The one whose sample the NMI under way has served for @opened, or NULL. */
const struct ibs_engine *ibs_engine_serving(const struct opened *opened);
const struct ibs_history *ibs_history(const struct opened *opened);

/* Of the sample that the NMI under way has served: is its RIP valid, and what is its ip? */
bool ibs_served_is_exact(const struct ibs_engine *engine);
uint64_t ibs_served_ip(const struct ibs_engine *engine);
enum dry_data_access ibs_served_access(const struct ibs_engine *engine);

#define ibs_for_each_engine(engine, number)                                           \
	for (const struct ibs_engine *engine = ibs_engine(number, IBS_FETCH); engine; \
	     (engine) = (engine)->id == IBS_FETCH ? ibs_engine(number, IBS_OP) : NULL)

static inline bool ibs_has_had(const struct opened *opened)
{
	return ibs_history(opened)->added;
}

/* Can its records and its count be checked against its period? */
static inline bool ibs_period_is_judged(const struct opened *opened)
{
	return !ibs_history(opened)->misled && !opened->has_unknown_term;
}

static inline uint64_t ibs_ctl2(const struct ibs_engine *engine)
{
	return dry_ibs_peek(&engine->cpu->ibs, engine->kind->ctl2);
}

/* The first control MSR, but without En if @ctl2 has Dis (IBS-CTL2-04). */
static inline uint64_t ibs_effective_ctl(const struct ibs_engine *engine, uint64_t ctl2)
{
	const uint64_t ctl = dry_ibs_peek(&engine->cpu->ibs, engine->kind->ctl);

	return ctl2 & DRY_IBS_CTL2_DIS ? ctl & ~engine->kind->enable : ctl;
}

static inline uint64_t ibs_ctl(const struct ibs_engine *engine)
{
	return ibs_effective_ctl(engine, ibs_ctl2(engine));
}

/* Those of its control MSR that this part gives to software. */
static inline uint64_t ibs_own_bits(const struct ibs_engine *engine)
{
	return engine->id == IBS_OP ? engine->caps.op_ctl_bits : engine->caps.fetch_ctl_bits;
}

static inline bool ibs_arms(const struct ibs_engine *engine, uint64_t ctl)
{
	return ctl & engine->kind->enable && !(ctl & engine->kind->valid);
}

static inline bool ibs_rearms_for_stale(const struct ibs_engine *engine, uint64_t ctl)
{
	return engine->served && engine->stale && ibs_arms(engine, ctl);
}

static inline uint64_t ibs_register(const struct ibs_tag *tag, uint32_t msr)
{
	return tag->registers[msr - DRY_IBS_FETCH_CTL];
}

/* The fetches, ops or cycles of @instruction that can end in a sample of it. */
static inline unsigned int ibs_own_units(const struct ibs_engine *engine,
					 const struct dry_instruction *instruction)
{
	if (engine->id == IBS_FETCH)
		return instruction->starts_fetch;
	return engine->counts_ops ? instruction->ops : instruction->cycles;
}

/* Erratum 1197 (IBS-BUG-05). */
static inline bool ibs_is_bogus(const struct ibs_engine *engine)
{
	return engine->id == IBS_FETCH && engine->caps.erratum_1197 &&
	       !ibs_register(&engine->served_tag, DRY_IBS_FETCH_LINADDR);
}

/* circumstances.c, for the descriptor. */
circumstance_set ibs_circumstances(struct harness *harness, const struct opened *opened);

#endif
