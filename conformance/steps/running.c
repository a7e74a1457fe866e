// SPDX-License-Identifier: GPL-2.0-only
/* Steps that run the workload. */
#include "conformance/steps/running.h"

#include "conformance/bench/opened.h"
#include "conformance/bench/workload.h"
#include "conformance/monitors/census.h"
#include "models/capability.h"

#define MOST 100000000
#define CYCLES OPTIONAL("cycles", RANGE(1, 10 * MOST)), OPTIONAL("microseconds", RANGE(1, 1000000))

/* After this many branches without a byte, the trace is taken to be off. */
#define SILENT_BRANCHES 2000
#define MOST_BYTES_A_BRANCH 32

/* After this many cycles without an NMI, none is taken to be coming. */
#define SILENT_CYCLES 12000000
#define CYCLES_AT_A_TIME 32

/* A run of at least this many cycles, instructions or branches may be one of hot loops. */
#define LONG_RUN 50000000

#define SLEEP_CYCLES 20000
#define MWAIT_C6 0x20
#define VMCS_ADDRESS 0x7000

static bool check_amount(const cJSON *amount, struct json_problem *problem)
{
	return cJSON_GetArraySize(amount) == 1 + !!json_get(amount, "ring") ||
	       json_reject(problem, amount, "\"%s\" needs exactly one measure, such as \"cycles\"",
			   amount->string);
}

static bool check_ring(const cJSON *ring, struct json_problem *problem)
{
	uint64_t number = 0;

	json_to_u64(ring, &number);
	return number == 0 || number == 3 || json_reject(problem, ring, "\"ring\" must be 0 or 3");
}

static const struct shape shape_ring = { SHAPE_NUMBER, .check = check_ring };

const struct shape shape_duration = { SHAPE_OBJECT, .members = MEMBERS(CYCLES),
				      .check = check_amount };

const struct shape shape_work = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(
		OPTIONAL("branches", RANGE(1, MOST)), OPTIONAL("instructions", RANGE(1, MOST)),
		OPTIONAL("trace_bytes", RANGE(1, MOST)), OPTIONAL("nmis", RANGE(1, MOST)),
		OPTIONAL("spin", RANGE(1, UINT64_C(1) << 36)), CYCLES,
		OPTIONAL("ring", &shape_ring)),
	.check = check_amount,
};

uint64_t running_cycles(const struct bench *bench, const cJSON *duration)
{
	const uint64_t microseconds = json_get_u64(duration, "microseconds", 0);

	if (microseconds)
		return microseconds * DRY_BUS_MHZ * bench->machine.clock.core_ratio;
	return json_get_u64(duration, "cycles", DRY_NEVER);
}

static struct sim_budget branches(uint64_t count)
{
	struct sim_budget budget = SIM_UNLIMITED;

	budget.branches = count;
	return budget;
}

static void run_for_bytes(struct bench *bench, uint64_t bytes)
{
	const uint64_t *written = &census_of(bench)->trace_bytes;
	const uint64_t goal = *written + bytes;

	for (unsigned int silent = 0; *written < goal && silent < SILENT_BRANCHES;) {
		const uint64_t before = *written;
		const uint64_t count =
			CLAMP((goal - before) / MOST_BYTES_A_BRANCH, 8, SILENT_BRANCHES / 4);

		workload_run(bench, branches(count));
		silent = *written == before ? silent + count : 0;
	}
}

static void run_for_nmis(struct bench *bench, uint64_t nmis)
{
	const uint64_t *taken = &census_of(bench)->interrupts[SIM_VECTOR_NMI];
	const uint64_t goal = *taken + nmis;
	struct sim_budget budget = SIM_UNLIMITED;

	budget.cycles = CYCLES_AT_A_TIME;
	for (unsigned int silent = 0; *taken < goal && silent < SILENT_CYCLES;) {
		const uint64_t before = *taken;

		workload_run(bench, budget);
		silent = *taken == before ? silent + CYCLES_AT_A_TIME : 0;
	}
}

/* Only counters gain by them, and a trace would be poorer. */
static bool suits_hot_loops(const struct bench *bench, const struct sim_cpu *cpu)
{
	for (guint i = 0; i < bench->events->len; i++)
		if (opened_is_trace(bench->events->pdata[i]))
			return false;
	return !cpu->tracing && (cpu->counting || bench->machine.wants_detail);
}

static struct sim_budget budget_for(struct bench *bench, const cJSON *work)
{
	struct sim_budget budget = {
		.instructions = json_get_u64(work, "instructions", DRY_NEVER),
		.branches = json_get_u64(work, "branches", DRY_NEVER),
		.cycles = running_cycles(bench, work),
	};

	budget.loops = MIN(budget.cycles, MIN(budget.instructions, budget.branches)) >= LONG_RUN &&
		       suits_hot_loops(bench, bench_cpu(bench));
	return budget;
}

void running_work(struct bench *bench, const cJSON *work)
{
	const unsigned int ring =
		workload_enter_ring(bench, json_get_u64(work, "ring", bench_cpu(bench)->core.cpl));

	if (json_get(work, "trace_bytes"))
		run_for_bytes(bench, json_get_u64(work, "trace_bytes", 0));
	else if (json_get(work, "nmis"))
		run_for_nmis(bench, json_get_u64(work, "nmis", 0));
	else if (json_get(work, "spin"))
		workload_spin(bench, json_get_u64(work, "spin", 0));
	else
		workload_run(bench, budget_for(bench, work));
	workload_enter_ring(bench, ring);
}

static void run_run(struct bench *bench, const cJSON *step)
{
	running_work(bench, json_get(step, "run"));
}

/* An interrupt would abort a transaction or end a guest's turn, so any waits until after. */
static void run_briefly(struct sim_cpu *cpu)
{
	struct sim_budget budget = branches(12);

	while (!sim_run(cpu, &budget))
		continue;
}

static void visit(struct sim_cpu *cpu)
{
	run_briefly(cpu);
	sim_leave(cpu);
}

static void do_syscall(struct bench *bench, uint64_t value)
{
	(void)value;
	sim_syscall(bench_cpu(bench));
	visit(bench_cpu(bench));
}

static void do_interrupt(struct bench *bench, uint64_t vector)
{
	sim_interrupt(bench_cpu(bench), vector);
	visit(bench_cpu(bench));
}

static void do_ptwrite(struct bench *bench, uint64_t value)
{
	if (!dry_capability_get(bench_cpu(bench)->identity, DRY_CAP_PT_PTWRITE))
		bench_give_up(bench, REMARK_ERROR, "PTWRITE raises #UD on this CPU (PT-GP-09)");
	sim_execute(bench_cpu(bench), SIM_PTWRITE, value);
}

static void do_mov_cr3(struct bench *bench, uint64_t value)
{
	sim_execute(bench_cpu(bench), SIM_MOV_CR3, value);
}

static void do_cli_sti(struct bench *bench, uint64_t value)
{
	sim_execute(bench_cpu(bench), SIM_CLI, value);
	sim_execute(bench_cpu(bench), SIM_STI, value);
}

static void do_sleep(struct bench *bench, uint64_t hints)
{
	sim_execute(bench_cpu(bench), hints ? SIM_MWAIT : SIM_HLT, hints);
	workload_wait(bench, SLEEP_CYCLES);
	do_interrupt(bench, SIM_VECTOR_DEVICE);
}

static void do_transaction(struct bench *bench, uint64_t aborts)
{
	struct sim_cpu *cpu = bench_cpu(bench);

	sim_execute(cpu, SIM_XBEGIN, 0);
	run_briefly(cpu);
	if (aborts)
		sim_abort_transaction(cpu);
	else
		sim_execute(cpu, SIM_XEND, 0);
}

static void do_guest(struct bench *bench, uint64_t vmcs)
{
	struct sim_cpu *cpu = bench_cpu(bench);

	if (cpu->core.vmx == DRY_VMX_OFF)
		bench_give_up(bench, REMARK_ERROR, "a guest needs {\"vmx\": \"on\"} first");
	sim_execute(cpu, SIM_VMPTRLD, vmcs);
	sim_enter_guest(cpu);
	visit(cpu);
}

static void do_smi(struct bench *bench, uint64_t cycles)
{
	sim_smi(bench_cpu(bench), cycles);
}

static void do_frequency(struct bench *bench, uint64_t ratio)
{
	sim_set_core_ratio(&bench->machine, CLAMP(ratio, 1, UINT8_MAX));
}

#define ANY_RING 1
#define ACTIONS(X)                                                            \
	X("syscall", do_syscall, 0, 3, false)                                 \
	X("interrupt", do_interrupt, SIM_VECTOR_DEVICE, ANY_RING, false)      \
	X("page_fault", do_interrupt, SIM_VECTOR_PAGE_FAULT, ANY_RING, false) \
	X("ptwrite", do_ptwrite, 0x1234, ANY_RING, true)                      \
	X("mov_cr3", do_mov_cr3, 0x2000, 0, true)                             \
	X("cli_sti", do_cli_sti, 0, 0, false)                                 \
	X("hlt", do_sleep, 0, 0, false)                                       \
	X("mwait", do_sleep, MWAIT_C6, 0, false)                              \
	X("transaction", do_transaction, false, ANY_RING, false)              \
	X("abort", do_transaction, true, ANY_RING, false)                     \
	X("guest", do_guest, VMCS_ADDRESS, 0, false)                          \
	X("smi", do_smi, SLEEP_CYCLES, ANY_RING, false)                       \
	X("frequency", do_frequency, 8, ANY_RING, true)
#define AS_ROW(...) { __VA_ARGS__ },
#define AS_NAME(name, ...) name,

static const struct action {
	const char *name;
	void (*perform)(struct bench *bench, uint64_t operand);
	uint64_t operand;
	unsigned int ring;
	bool takes_value;
} actions[] = { ACTIONS(AS_ROW) };
static const char *const action_names[] = { ACTIONS(AS_NAME) NULL };

static const struct action *action_of(const cJSON *step)
{
	const struct action *action = actions;

	while (!g_str_equal(action->name, json_get_string(step, "execute", NULL)))
		action++;
	return action;
}

static void run_execute(struct bench *bench, const cJSON *step)
{
	const struct action *action = action_of(step);
	const unsigned int ring = workload_enter_ring(
		bench, action->ring == ANY_RING ? bench_cpu(bench)->core.cpl : action->ring);
	struct sim_budget budget = SIM_UNLIMITED;

	budget.to_dispatcher = true;
	workload_run(bench, budget);
	action->perform(bench, json_get_u64(step, "value", action->operand));
	workload_enter_ring(bench, ring);
}

static bool check_execute(const cJSON *step, struct json_problem *problem)
{
	const cJSON *value = json_get(step, "value");

	return !value || action_of(step)->takes_value ||
	       json_reject(problem, value, "\"%s\" takes no value", action_of(step)->name);
}

const struct step_kind running_steps[] = {
	{ run_run, STEP_ANYWHERE, MEMBERS(REQUIRED("run", &shape_work)), NULL },
	{ run_execute, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("execute", SHAPE(SHAPE_STRING, .choices = action_names)),
		  OPTIONAL("value", &shape_number)),
	  check_execute },
	{ 0 },
};
