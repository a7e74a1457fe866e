// SPDX-License-Identifier: GPL-2.0-only
/* The step that makes the CPU do something that the workload never does. */
#include "conformance/harness/workload.h"
#include "conformance/steps/kind.h"
#include "models/capability.h"

#define SLEEP_CYCLES 20000
#define MWAIT_C6 0x20
#define VMCS_ADDRESS 0x7000
#define BRIEF_BRANCHES 12

/* An interrupt would abort a transaction or end a guest's turn, so any waits until after. */
static void run_briefly(struct sim_cpu *cpu)
{
	struct sim_budget budget = SIM_UNLIMITED;

	budget.branches = BRIEF_BRANCHES;
	while (!sim_run(cpu, &budget))
		continue;
}

static void visit(struct sim_cpu *cpu)
{
	run_briefly(cpu);
	sim_leave(cpu);
}

static void do_syscall(struct harness *harness, G_GNUC_UNUSED uint64_t value)
{
	sim_syscall(harness_cpu(harness));
	visit(harness_cpu(harness));
}

static void do_interrupt(struct harness *harness, uint64_t vector)
{
	sim_interrupt(harness_cpu(harness), vector);
	visit(harness_cpu(harness));
}

static void do_ptwrite(struct harness *harness, uint64_t value)
{
	if (!dry_capability_get(harness_cpu(harness)->identity, DRY_CAP_PT_PTWRITE))
		harness_give_up(harness, MESSAGE_ERROR,
				"PTWRITE raises #UD on this CPU (PT-GP-09)");
	sim_execute(harness_cpu(harness), SIM_PTWRITE, value);
}

static void do_mov_cr3(struct harness *harness, uint64_t value)
{
	sim_execute(harness_cpu(harness), SIM_MOV_CR3, value);
}

static void do_cli_sti(struct harness *harness, uint64_t value)
{
	sim_execute(harness_cpu(harness), SIM_CLI, value);
	sim_execute(harness_cpu(harness), SIM_STI, value);
}

static void do_sleep(struct harness *harness, uint64_t hints)
{
	sim_execute(harness_cpu(harness), hints ? SIM_MWAIT : SIM_HLT, hints);
	workload_wait(harness, SLEEP_CYCLES);
	do_interrupt(harness, SIM_VECTOR_DEVICE);
}

static void do_transaction(struct harness *harness, uint64_t aborts)
{
	struct sim_cpu *cpu = harness_cpu(harness);

	sim_execute(cpu, SIM_XBEGIN, 0);
	run_briefly(cpu);
	if (aborts)
		sim_abort_transaction(cpu);
	else
		sim_execute(cpu, SIM_XEND, 0);
}

static void do_guest(struct harness *harness, uint64_t vmcs)
{
	struct sim_cpu *cpu = harness_cpu(harness);

	if (cpu->core.vmx == DRY_VMX_OFF)
		harness_give_up(harness, MESSAGE_ERROR, "a guest needs {\"vmx\": \"on\"} first");
	sim_execute(cpu, SIM_VMPTRLD, vmcs);
	sim_enter_guest(cpu);
	visit(cpu);
}

static void do_smi(struct harness *harness, uint64_t cycles)
{
	sim_smi(harness_cpu(harness), cycles);
}

static void do_frequency(struct harness *harness, uint64_t ratio)
{
	sim_set_core_ratio(&harness->machine, CLAMP(ratio, 1, UINT8_MAX));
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
	void (*perform)(struct harness *harness, uint64_t operand);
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

static void run_execute(struct harness *harness, const cJSON *step)
{
	const struct action *action = action_of(step);
	const unsigned int ring = workload_enter_ring(
		harness, action->ring == ANY_RING ? harness_cpu(harness)->core.cpl : action->ring);
	struct sim_budget budget = SIM_UNLIMITED;

	budget.to_dispatcher = true;
	workload_run(harness, budget);
	action->perform(harness, json_get_u64(step, "value", action->operand));
	workload_enter_ring(harness, ring);
}

static bool check_execute(const cJSON *step, struct json_problem *problem)
{
	const cJSON *value = json_get(step, "value");

	return !value || action_of(step)->takes_value ||
	       json_reject(problem, value, "\"%s\" takes no value", action_of(step)->name);
}

const struct step_kind execute_steps[] = {
	{ run_execute, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("execute", SHAPE(SHAPE_STRING, .choices = action_names)),
		  OPTIONAL("value", &shape_number)),
	  check_execute },
	{ 0 },
};
