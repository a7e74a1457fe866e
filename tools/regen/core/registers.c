// SPDX-License-Identifier: GPL-2.0-only
/* core/registers: which of Intel's architectural registers exist, and what they take and hold. */
#include "tools/regen/core/core.h"
#include "tools/regen/msr.h"

/* Vectors have names for this many counters. */
#define NAMED_GENERAL 10
#define NAMED_FIXED 7

/* CNT-REG-02. */
#define SELECT_USR BIT(16)
#define SELECT_PIN BIT(19)
#define SELECT_INT BIT(20)
#define SELECT_ANY_THREAD BIT(21)
#define SELECT_IN_TX BIT(32)
#define SELECT_IN_TXCP BIT(33)
#define SELECT_ADAPTIVE BIT(34)
#define SELECT_LOG BIT(35)
#define SELECT_EQ BIT(36)
#define SELECT_UMASK2 BITS(47, 40)
#define SELECT_ALWAYS (GENERAL_BITS & ~(SELECT_PIN | SELECT_ANY_THREAD))

/* CNT-REG-03, for fixed counter 0. */
#define FIXED_OS BIT(0)
#define FIXED_USR BIT(1)
#define FIXED_ANY_THREAD BIT(2)
#define FIXED_PMI BIT(3)
#define FIXED_ADAPTIVE BIT(32)
#define FIXED_METRICS_CLEAR BIT(14)

/* CNT-REG-07, CNT-REG-08. */
#define GLOBAL_METRICS BIT(48)
#define GLOBAL_ARCH_PEBS BIT(54)
#define GLOBAL_TOPA BIT(55)
#define GLOBAL_FROZEN BITS(59, 58)
#define GLOBAL_SGX_AND_UNCORE BITS(61, 60)
#define GLOBAL_BUFFER BIT(62)
#define GLOBAL_CHANGED BIT(63)
#define PMI_IN_USE BIT(63)

#define INSTRUCTIONS 0xc0

static const struct msr fixed_ctrl = { .name = "IA32_FIXED_CTR_CTRL" };
static const struct msr global_ctrl = { .name = "IA32_PERF_GLOBAL_CTRL" };
static const struct msr status = { .name = "IA32_PERF_GLOBAL_STATUS" };
static const struct msr status_reset = { .name = "IA32_PERF_GLOBAL_STATUS_RESET" };
static const struct msr status_set = { .name = "IA32_PERF_GLOBAL_STATUS_SET" };
static const struct msr in_use = { .name = "IA32_PERF_GLOBAL_INUSE" };

static uint64_t general_of(uint64_t counters)
{
	return counters & GENERAL_BITS;
}

static uint64_t fixed_of(uint64_t counters)
{
	return bits_get(counters, FIXED_BITS);
}

static bool since_version(struct draft *draft, unsigned int version)
{
	return draft_ask(draft, CAP_VERSION) >= version;
}

/* CNT-REG-05: from version 6, a counter that only leaf 23H lists may lack the old addresses. */
static uint64_t at_old_addresses(struct draft *draft)
{
	return since_version(draft, 6) ? shared_counters(draft) : own_counters(draft);
}

/* Tries the edges of a bank, but for the members that are @unknown. */
static void try_bank(struct draft *draft, const char *pattern, uint64_t present, uint64_t unknown,
		     unsigned int named)
{
	for_each_bit(n, edges_of(present | unknown, named) & ~unknown)
		step_access(draft, MSR_N(pattern, n), only_if(present & BIT(n)));
}

static void old_banks(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t present = at_old_addresses(draft), unknown = own_counters(draft) & ~present;
	const uint64_t aliases = draft_ask(draft, CAP_FULL_WIDTH) ? general_of(present) : 0;

	try_bank(draft, "IA32_PMC#", general_of(present), general_of(unknown), NAMED_GENERAL);
	try_bank(draft, "IA32_PERFEVTSEL#", general_of(present), general_of(unknown),
		 NAMED_GENERAL);
	try_bank(draft, "IA32_A_PMC#", aliases, general_of(unknown), NAMED_GENERAL);
	try_bank(draft, "IA32_FIXED_CTR#", fixed_of(present), fixed_of(unknown), NAMED_FIXED);
}

static void new_banks(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t present = since_version(draft, 6) ? own_counters(draft) : 0;
	const uint64_t reloadable = present ? reloadable_counters(draft) : 0;
	const uint64_t extended = present ? reloadable | arch_pebs_counters(draft) : 0;
	/* The manual lists CFG_C for counters 0 and 1 too, which cannot be reloaded. */
	const uint64_t unknown = reloadable ? general_of(present & ~extended) : 0;

	try_bank(draft, "IA32_PMC_GP#_CTR", general_of(present), 0, NAMED_GENERAL);
	try_bank(draft, "IA32_PMC_GP#_CFG_A", general_of(present), 0, NAMED_GENERAL);
	try_bank(draft, "IA32_PMC_GP#_CFG_B", general_of(reloadable), 0, NAMED_GENERAL);
	try_bank(draft, "IA32_PMC_GP#_CFG_C", general_of(extended), unknown, NAMED_GENERAL);
	try_bank(draft, "IA32_PMC_FX#_CTR", fixed_of(present), 0, NAMED_FIXED);
	try_bank(draft, "IA32_PMC_FX#_CFG_B", fixed_of(reloadable), 0, NAMED_FIXED);
	try_bank(draft, "IA32_PMC_FX#_CFG_C", fixed_of(extended), 0, NAMED_FIXED);
}

static void global_registers(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const enum outcome from_2 = only_if(since_version(draft, 2));
	const enum outcome from_4 = only_if(since_version(draft, 4));

	step_access(draft, &fixed_ctrl, from_2);
	step_access(draft, &global_ctrl, from_2);
	step_access(draft, &status_reset, from_2);
	step_try_read(draft, &status, from_2);
	step_write(draft, &status, 0, FAULTS);
	step_try_read(draft, &in_use, from_4);
	step_write(draft, &in_use, 0, FAULTS);
	/* Volume 4 gives this one to older parts with ToPA too, and volume 3 does not. */
	if (from_4 == SUCCEEDS || !draft_ask(draft, CAP_TOPA))
		step_write(draft, &status_set, 0, from_4);
}

static void sign_extension(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t all = BIT(draft_ask(draft, CAP_WIDTH)) - 1;
	const struct msr *counter = MSR("IA32_PMC1");

	step_write_then_read(draft, counter, BITS(30, 0), BITS(30, 0));
	step_write_then_read(draft, counter, BIT(31), all & BITS(63, 31));
	step_write_then_read(draft, counter, BITS(63, 32) | 5, 5);
	step_write_then_read(draft, counter, UINT64_MAX, all);
	step_read(draft, MSR("IA32_PMC0"), 0);
}

static void take_whole_width(struct draft *draft, const struct msr *counter, unsigned int width)
{
	step_legal_bits(draft, counter, BIT(draft_ask(draft, width)) - 1, 0);
	step_write_then_read(draft, counter, BIT(31), BIT(31));
}

static void full_width(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	take_whole_width(draft, MSR("IA32_A_PMC1"), CAP_WIDTH);
	step_read(draft, MSR("IA32_PMC1"), BIT(31));
	step_write(draft, MSR("IA32_PMC1"), 7, SUCCEEDS);
	step_read(draft, MSR("IA32_A_PMC1"), 7);
}

static void fixed_width(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (since_version(draft, 2))
		take_whole_width(draft, MSR("IA32_FIXED_CTR0"), CAP_FIXED_WIDTH);
}

static void same_register(struct draft *draft, const char *one, const char *other, unsigned int n)
{
	step_write(draft, MSR_N(one, n), n + 1, SUCCEEDS);
	step_read(draft, MSR_N(other, n), n + 1);
	step_write(draft, MSR_N(other, n), 0, SUCCEEDS);
	step_read(draft, MSR_N(one, n), 0);
}

static void new_aliases(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (!since_version(draft, 6))
		return;
	for_each_bit(n, general_of(shared_counters(draft))) {
		same_register(draft, "IA32_PMC_GP#_CTR", "IA32_PMC#", n);
		same_register(draft, "IA32_PMC_GP#_CFG_A", "IA32_PERFEVTSEL#", n);
	}
	for_each_bit(n, fixed_of(shared_counters(draft)))
		same_register(draft, "IA32_PMC_FX#_CTR", "IA32_FIXED_CTR#", n);
	take_whole_width(draft, MSR("IA32_PMC_GP0_CTR"), CAP_WIDTH);
	take_whole_width(draft, MSR("IA32_PMC_FX0_CTR"), CAP_FIXED_WIDTH);
}

static void reload_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const unsigned int n = __builtin_ctzll(reloadable_counters(draft));
	const uint64_t causes =
		model_cpuid(draft, "0x23.2", ECX) | FIXED_SET(model_cpuid(draft, "0x23.2", EDX));
	/* Architectural PEBS has the upper half of CFG_C. */
	const uint64_t of_pebs = draft_ask(draft, CAP_ARCH_PEBS) ? BITS(63, 32) : 0;

	step_legal_bits(draft, MSR_N("IA32_PMC_GP#_CFG_B", n), causes, 0);
	step_legal_bits(draft, MSR_N("IA32_PMC_GP#_CFG_C", n), BITS(31, 0), of_pebs);
}

static uint64_t if_has(struct draft *draft, unsigned int capability, uint64_t bits)
{
	return draft_ask(draft, capability) ? bits : 0;
}

struct bit_rules {
	uint64_t legal, unknown;
};

/* The manual does not say whether a deprecated AnyThread can be written. */
static void allow_any_thread(struct draft *draft, struct bit_rules *rules, uint64_t bit)
{
	if (!since_version(draft, 3))
		return;
	if (draft_ask(draft, CAP_NO_ANY_THREAD))
		rules->unknown |= bit;
	else
		rules->legal |= bit;
}

static void select_bits(struct draft *draft, unsigned int n)
{
	struct bit_rules rules = { SELECT_ALWAYS, SELECT_PIN };
	const uint64_t logging = draft_ask(draft, CAP_LBR_COUNTERS);

	if (n >= draft_ask(draft, CAP_GENERAL))
		return;
	allow_any_thread(draft, &rules, SELECT_ANY_THREAD);
	if (has_tsx(draft))
		rules.legal |= SELECT_IN_TX | (n == 2 ? SELECT_IN_TXCP : 0);
	if (logging & BIT(n))
		rules.legal |= SELECT_LOG;
	rules.legal |= if_has(draft, CAP_BASELINE, SELECT_ADAPTIVE);
	rules.legal |= if_has(draft, CAP_EQ, SELECT_EQ);
	rules.legal |= if_has(draft, CAP_UMASK2, SELECT_UMASK2);
	step_legal_bits(draft, MSR_N("IA32_PERFEVTSEL#", n), rules.legal, rules.unknown);
}

/* The manual dates the change by the big cores, which leaves Silvermont open. */
static void pin_control(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const enum design design = design_of(draft);

	if (design && design != SILVERMONT)
		step_write(draft, MSR("IA32_PERFEVTSEL0"), SELECT_PIN,
			   only_if(design < SANDY_BRIDGE_EP));
}

static void fixed_ctrl_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	struct bit_rules rules = { 0 };

	if (!since_version(draft, 2))
		return;
	for_each_bit(n, fixed_of(own_counters(draft))) {
		const uint64_t adaptive = if_has(draft, CAP_BASELINE, FIXED_ADAPTIVE);

		rules.legal |= (FIXED_OS | FIXED_USR | FIXED_PMI | adaptive) << 4 * n;
		if (n < 3)
			allow_any_thread(draft, &rules, FIXED_ANY_THREAD << 4 * n);
	}
	rules.legal |= if_has(draft, CAP_METRICS_CLEAR, FIXED_METRICS_CLEAR);
	step_legal_bits(draft, &fixed_ctrl, rules.legal, rules.unknown);
}

static uint64_t global_enables(struct draft *draft)
{
	return own_counters(draft) | (has_metrics(draft) ? GLOBAL_METRICS : 0);
}

static void global_ctrl_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (since_version(draft, 2))
		step_legal_bits(draft, &global_ctrl, global_enables(draft), 0);
}

static void status_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	uint64_t bits = global_enables(draft) | GLOBAL_BUFFER, reserved;

	if (!since_version(draft, 2))
		return;
	bits |= if_has(draft, CAP_TOPA, GLOBAL_TOPA);
	bits |= if_has(draft, CAP_ARCH_PEBS, GLOBAL_ARCH_PEBS);
	bits |= since_version(draft, 4) ? GLOBAL_FROZEN : 0;
	reserved = ~(bits | GLOBAL_SGX_AND_UNCORE);
	step_write_bits(draft, &status_reset, 0, bits | GLOBAL_CHANGED, SUCCEEDS);
	step_write_bits(draft, &status_reset, 0, reserved & ~GLOBAL_CHANGED, FAULTS);
	step_read(draft, &status_reset, 0);
	if (!since_version(draft, 4))
		return;
	step_write_bits(draft, &status_set, 0, reserved, FAULTS);
	step_read(draft, &status, 0);
	step_write_bits(draft, &status_set, 0, bits, SUCCEEDS);
	step_read(draft, &status, bits);
	step_write(draft, &status_reset, BIT(0), SUCCEEDS);
	step_read(draft, &status, bits & ~BIT(0));
	step_write(draft, &status_reset, bits, SUCCEEDS);
	step_read(draft, &status, 0);
}

static void shows_use(struct draft *draft, const struct msr *msr, uint64_t value, uint64_t shown)
{
	step_write(draft, msr, value, SUCCEEDS);
	step_read(draft, &in_use, shown);
}

static void in_use_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (!since_version(draft, 4) || !draft_ask(draft, CAP_FIXED))
		return;
	shows_use(draft, MSR("IA32_PERFEVTSEL1"), INSTRUCTIONS, BIT(1));
	shows_use(draft, MSR("IA32_PERFEVTSEL1"), SELECT_INT, PMI_IN_USE);
	shows_use(draft, MSR("IA32_PERFEVTSEL1"), SELECT_ALWAYS & ~(SELECT_INT | BITS(7, 0)), 0);
	shows_use(draft, &fixed_ctrl, FIXED_OS, FIXED_SET(BIT(0)));
	shows_use(draft, &fixed_ctrl, FIXED_USR << 8, FIXED_SET(BIT(2)));
	shows_use(draft, &fixed_ctrl, FIXED_PMI, PMI_IN_USE);
	shows_use(draft, &fixed_ctrl, 0, 0);
	if (has_ds_pebs(draft))
		shows_use(draft, MSR("IA32_PEBS_ENABLE"), BIT(0), PMI_IN_USE);
}

static void read_reset_values(struct draft *draft)
{
	step_read(draft, MSR("IA32_PMC1"), 0);
	step_read(draft, MSR("IA32_PERFEVTSEL1"), 0);
	step_read(draft, MSR("IA32_FIXED_CTR0"), 0);
	step_read(draft, &fixed_ctrl, 0);
	step_read(draft, &status, 0);
	step_read(draft, &global_ctrl, general_of(own_counters(draft)));
}

static void resets(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (!fixed_of(own_counters(draft)))
		return;
	read_reset_values(draft);
	step_write(draft, &global_ctrl, 0, SUCCEEDS);
	step_write(draft, MSR("IA32_PMC1"), 1, SUCCEEDS);
	step_write(draft, MSR("IA32_PERFEVTSEL1"), INSTRUCTIONS | SELECT_USR, SUCCEEDS);
	step_write(draft, MSR("IA32_FIXED_CTR0"), 1, SUCCEEDS);
	step_write(draft, &fixed_ctrl, FIXED_USR, SUCCEEDS);
	step_reset(draft, "cold");
	read_reset_values(draft);
}

static void perf_capabilities(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (design_of(draft))
		step_read(draft, MSR("IA32_PERF_CAPABILITIES"),
			  profile_msr(draft->profile, "0x345"));
}

static void metrics_register(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	step_access(draft, MSR("PERF_METRICS"), only_if(has_metrics(draft)));
}

static void try_rdpmc(struct draft *draft, uint64_t type, uint64_t present, unsigned int limit)
{
	for_each_bit(n, edges_of(present, limit)) {
		cJSON *step = draft_step(draft, "rdpmc", json_hex(type << 16 | n));

		cJSON_AddItemToObject(step, "expect",
				      present & BIT(n) ? json_decimal(0)
						       : cJSON_CreateString("#GP"));
	}
}

static void rdpmc(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	try_rdpmc(draft, 0, general_of(own_counters(draft)), 32);
	try_rdpmc(draft, 0x4000, fixed_of(own_counters(draft)), 16);
	try_rdpmc(draft, 0x2000, has_metrics(draft), 1);
	try_rdpmc(draft, 0x1000, 0, 1);
}

const struct family core_register_families[] = {
	FAMILY("banks", "Counters and selects exist exactly as enumerated.",
	       "CNT-GP-03 CNT-REG-01 CNT-ID-01 CNT-ID-02 CNT-ID-05", NEEDS_INTEL, old_banks, 0),
	FAMILY("new-banks",
	       "Version 6 has addresses for each counter, and more for one that reloads.",
	       "CNT-REG-05 CNT-GP-03 CNT-ID-02", NEEDS_INTEL, new_banks, 0, ONLY("version-3")),
	FAMILY("global", "The global registers come with versions 2 and 4, and two are read-only.",
	       "CNT-REG-01 CNT-GP-02 CNT-GP-03", NEEDS_INTEL, global_registers, 0),
	FAMILY("sign", "A write to IA32_PMCn extends bit 31 to the counter's width.", "CNT-REG-04",
	       NEEDS_INTEL, sign_extension, 0),
	FAMILY("full-width", "The alias takes the counter's whole width, and no more.",
	       "CNT-REG-04 CNT-GP-01", NEEDS_INTEL | BIT(CAP_FULL_WIDTH), full_width, 0),
	FAMILY("fixed-counter", "A fixed counter takes its whole width, and no more.",
	       "CNT-REG-04 CNT-GP-01", NEEDS_INTEL | BIT(CAP_FIXED), fixed_width, 0,
	       ONLY("narrow")),
	FAMILY("new-aliases",
	       "The addresses of version 6 reach the same registers as the old ones.",
	       "CNT-REG-05 CNT-GP-01", NEEDS_INTEL, new_aliases, 0, NO_VARIANTS),
	FAMILY("reload", "CFG_B takes the counters that can cause a reload, and CFG_C 32 bits.",
	       "CNT-ACR-01 CNT-ID-02 CNT-GP-01", NEEDS_INTEL | BIT(CAP_RELOADABLE), reload_bits, 0),
	FAMILY("select-0", "A select takes the fields that the part enumerates, and no other bit.",
	       "CNT-GP-01 CNT-REG-02", NEEDS_INTEL, select_bits, 0),
	FAMILY("select-2", "The third select alone takes IN_TXCP.", "CNT-REG-02 CNT-GP-01",
	       NEEDS_INTEL, select_bits, 2, ONLY("hle-only", "no-tsx")),
	FAMILY("pin-control", "Bit 19 of a select is reserved from Sandy Bridge on.",
	       "CNT-GP-01 CNT-REG-02", NEEDS_INTEL, pin_control, 0),
	FAMILY("fixed-ctrl", "IA32_FIXED_CTR_CTRL takes the fields of the counters that exist.",
	       "CNT-GP-02 CNT-REG-03", NEEDS_INTEL, fixed_ctrl_bits, 0),
	FAMILY("global-ctrl", "The global control has a bit for each counter and for the metrics.",
	       "CNT-GP-02 CNT-REG-01 CNT-ID-02", NEEDS_INTEL, global_ctrl_bits, 0),
	FAMILY("status",
	       "Each bit of the status that exists can be cleared, and from version 4 set.",
	       "CNT-REG-07 CNT-GP-02", NEEDS_INTEL, status_bits, 0),
	FAMILY("in-use", "An event code, a ring and any source of a PMI each show as in use.",
	       "CNT-REG-08", NEEDS_INTEL, in_use_bits, 0, NO_VARIANTS),
	FAMILY("reset", "A reset leaves only the general counters' global enables set.",
	       "CNT-REG-06", NEEDS_INTEL, resets, 0, ONLY("three-counters", "general-gap")),
	FAMILY("capabilities", "Each type of core has its own IA32_PERF_CAPABILITIES.", "CNT-ID-03",
	       NEEDS_INTEL | BIT(CAP_HYBRID), perf_capabilities, 0),
	FAMILY("metrics", "PERF_METRICS exists only on a core that has metrics.",
	       "CNT-GP-03 TMA-REG-01 CNT-ID-03", NEEDS_INTEL, metrics_register, 0),
	FAMILY("rdpmc", "RDPMC reads each counter that exists, and faults on any other.",
	       "CNT-PMC-01", NEEDS_INTEL, rdpmc, 0),
	{ 0 },
};
