// SPDX-License-Identifier: GPL-2.0-only
/* The traces of big cores pass the checker that recordings of real ones pass. */
#include "conformance/unit/properties/walk.h"
#include "conformance/unit/pt/silicon/figures.h"

#define SEEDS 4
#define MOVES 40
#define LEAST_BYTES 12000
#define LEAST_PERIODS 4

#define RINGS (DRY_CTL_OS | DRY_CTL_USER)
#define TIME (DRY_CTL_TSC_EN | DRY_CTL_MTC_EN)

static const struct setting {
	const char *name;
	uint64_t ctl;
	unsigned int psb_freq;
	unsigned int mtc_freq;
	unsigned int cyc_thresh;
	bool ip_filter;
} settings[] = {
	{ "perf's default", .ctl = RINGS | TIME, .psb_freq = 3, .mtc_freq = 3 },
	{ "no timing", .ctl = RINGS },
	{ "no RET compression", .ctl = RINGS | DRY_CTL_TSC_EN | DRY_CTL_DIS_RETC, .psb_freq = 1 },
	{ "CYC", .ctl = RINGS | TIME | DRY_CTL_CYC_EN },
	{ "CYC threshold", .ctl = RINGS | TIME | DRY_CTL_CYC_EN, .mtc_freq = 6, .cyc_thresh = 5 },
	{ "user with CYC", .ctl = DRY_CTL_USER | TIME | DRY_CTL_CYC_EN, .mtc_freq = 3 },
	{ "kernel", .ctl = DRY_CTL_OS | TIME, .mtc_freq = 3 },
	{ "IP filter", .ctl = RINGS, .ip_filter = true },
};

static GByteArray *output;

static void observe(const struct sim_event *event)
{
	if (event->kind == SIM_OUTPUT)
		g_byte_array_append(output, event->output.data, event->output.size);
}

/* Returns CTL, less TraceEn. */
static uint64_t program(const struct setting *setting)
{
	const struct sim_extent alpha = sim_program_function(&test.machine.program, "alpha");
	uint64_t ctl = setting->ctl | DRY_CTL_BRANCH_EN;

	ctl |= some_if(DRY_CAP_PT_PTWRITE, DRY_CTL_PTW_EN | DRY_CTL_FUP_ON_PTW);
	ctl |= some_if(DRY_CAP_PT_POWER_EVENTS, DRY_CTL_PWR_EVT_EN);
	ctl |= some_if(DRY_CAP_PT_PSB_PMI_PRESERVE, DRY_CTL_INJECT_PSB_PMI);
	ctl = dry_set_bits(ctl, DRY_CTL_PSB_FREQ, setting->psb_freq);
	ctl = dry_set_bits(ctl, DRY_CTL_MTC_FREQ, setting->mtc_freq);
	ctl = dry_set_bits(ctl, DRY_CTL_CYC_THRESH, setting->cyc_thresh);
	write_register(DRY_RTIT_OUTPUT_BASE, test.machine.memory.base);
	write_register(DRY_RTIT_OUTPUT_MASK_PTRS, SIM_PAGE_SIZE - 1);
	write_register(DRY_RTIT_ADDR_A(0), SIM_USER_BASE + alpha.offset);
	write_register(DRY_RTIT_ADDR_B(0), SIM_USER_BASE + alpha.offset + alpha.size - 1);
	return dry_set_bits(ctl, DRY_CTL_ADDR_CFG(0), setting->ip_filter ? DRY_RANGE_FILTER : 0);
}

/* As in the recordings: a task that enters the kernel now and then. */
static void run_task(void)
{
	for (unsigned int entries = between(1, 8); entries; entries--) {
		sim_leave(test.cpu);
		pace_at_once.run(between(1, 5000));
		if (one_in(2))
			sim_syscall(test.cpu);
		else
			sim_interrupt(test.cpu, SIM_VECTOR_DEVICE);
		pace_at_once.run(between(1, 2000));
	}
}

static void run_walk(void)
{
	walk(&pace_at_once, 0, MOVES);
}

static void judge(const struct setting *setting, const struct tracing *tracing)
{
	g_autofree char *name = g_strdup_printf("%s, %s", test.profile->name, setting->name);
	g_autoptr(GArray) packets = packets_read(output->data, output->len);
	g_autofree char *report = NULL;

	if (!packets)
		property_fail("%s: libipt cannot read the packets", setting->name);
	report = silicon_check(packets, tracing);
	if (g_getenv("DRYPMU_FIGURES"))
		figures_print(name, packets, tracing);
	if (*report)
		property_fail("%s: %s", setting->name, report);
}

static void check_setting(const struct setting *setting, void (*run)(void))
{
	const struct tracing tracing = {
		.psb_period = DRY_BIT(11 + setting->psb_freq),
		.tsc_numerator = capability(DRY_CAP_TSC_NUMERATOR),
		.tsc_denominator = capability(DRY_CAP_TSC_DENOMINATOR),
		.every_cyc = (setting->ctl & DRY_CTL_CYC_EN) && !setting->cyc_thresh,
		.unfiltered = (setting->ctl & RINGS) == RINGS && !setting->ip_filter,
	};
	const uint64_t ctl = program(setting);

	output = g_byte_array_new();
	while (output->len < MAX(LEAST_BYTES, LEAST_PERIODS * tracing.psb_period)) {
		write_register(DRY_RTIT_CTL, ctl | DRY_CTL_TRACE_EN);
		run();
		write_register(DRY_RTIT_CTL, ctl);
		pace_at_once.idle(between(1, 5000));
	}
	judge(setting, &tracing);
	g_byte_array_unref(output);
}

static void check_big_cores(int seed, void (*run)(void))
{
	const struct profile *profile;
	unsigned int traces = 0;

	for_each_profile(profile) {
		for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
			test_machine_start(profile, seed, observe);
			if (test.cpu->pt.caps.big_core) {
				check_setting(&settings[i], run);
				traces++;
			}
			test_machine_end();
		}
	}
	ck_assert_uint_ge(traces, 8 * G_N_ELEMENTS(settings));
}

PROPERTY(task, SEEDS)
{
	check_big_cores(_i, run_task);
}

PROPERTY(random_walk, SEEDS)
{
	check_big_cores(_i, run_walk);
}
