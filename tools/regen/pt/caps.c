// SPDX-License-Identifier: GPL-2.0-only
/* pt/caps: what the driver publishes in sysfs, and which events it accepts. */
#include <inttypes.h>

#include "tools/regen/probes.h"
#include "tools/regen/pt/hardware.h"
#include "tools/regen/sysfs.h"

/* The term of each CTL field that has one. In a config, TraceEn's bit stands for `pt`. */
static const char *const terms[CTL_FIELD_COUNT] = {
	[TRACE_EN] = "pt",
	[CYC_EN] = "cyc",
	[PWR_EVT_EN] = "pwr_evt",
	[FUP_ON_PTW] = "fup_on_ptw",
	[MTC_EN] = "mtc",
	[TSC_EN] = "tsc",
	[DIS_RETC] = "noretcomp",
	[PTW_EN] = "ptw",
	[BRANCH_EN] = "branch",
	[MTC_FREQ] = "mtc_period",
	[CYC_THRESH] = "cyc_thresh",
	[PSB_FREQ] = "psb_period",
	[EVENT_EN] = "event",
	[DIS_TNT] = "notnt",
};

/* The file in caps/ of each capability that has one. */
static const char *const caps_files[CAP_COUNT] = {
	[CAP_MAX_SUBLEAF] = "max_subleaf",
	[CAP_CR3_FILTER] = "cr3_filtering",
	[CAP_PSB_CYC] = "psb_cyc",
	[CAP_IP_FILTER] = "ip_filtering",
	[CAP_MTC] = "mtc",
	[CAP_PTWRITE] = "ptwrite",
	[CAP_POWER_EVENTS] = "power_event_trace",
	[CAP_EVENT_TRACE] = "event_trace",
	[CAP_TNT_DISABLE] = "tnt_disable",
	[CAP_TOPA] = "topa_output",
	[CAP_TOPA_MULTI] = "topa_multiple_entries",
	[CAP_SINGLE_RANGE] = "single_range_output",
	[CAP_FABRIC] = "output_subsys",
	[CAP_LIP] = "payloads_lip",
	[CAP_RANGES] = "num_address_ranges",
	[CAP_MTC_PERIODS] = "mtc_periods",
	[CAP_CYC_THRESHOLDS] = "cycle_thresholds",
	[CAP_PSB_PERIODS] = "psb_periods",
};

static uint64_t term_bits(void)
{
	uint64_t bits = 0;

	for (unsigned int i = 0; i < CTL_FIELD_COUNT; i++)
		if (terms[i])
			bits |= CTL(i);
	return bits;
}

static void absent(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (!draft_ask(draft, CAP_PT) || !draft_ask(draft, CAP_TOPA))
		expect_no_folder(draft, "intel_pt");
}

static void caps_folder(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	cJSON *folder = expect_folder(draft, "intel_pt/caps");

	for (unsigned int i = 0; i < CAP_COUNT; i++)
		if (caps_files[i])
			expect_file(folder, caps_files[i], "%" PRIx64, draft_ask(draft, i));
}

static void format_folder(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	cJSON *folder = expect_folder(draft, "intel_pt/format");

	for (unsigned int i = 0; i < CTL_FIELD_COUNT; i++)
		if (terms[i])
			expect_term(folder, terms[i], CTL(i));
	expect_no_file(folder, "no_force_psb");
}

static void base_ratio(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	expect_file(expect_folder(draft, "intel_pt"), "max_nonturbo_ratio", "%" PRIu64,
		    draft_ask(draft, CAP_BASE_RATIO));
}

static void tsc_ratio(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	expect_file(expect_folder(draft, "intel_pt"), "tsc_art_ratio", "%" PRIu64 ":%" PRIu64,
		    draft_ask(draft, CAP_TSC_NUMERATOR), draft_ask(draft, CAP_TSC_DENOMINATOR));
}

static void filter_count(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const unsigned int ranges = usable_ranges(draft);

	if (ranges)
		expect_file(expect_folder(draft, "intel_pt"), "nr_addr_filters", "%u", ranges);
}

/* Judges the fields that @named touches; the others are 0. */
static bool is_accepted(struct draft *draft, uint64_t config, uint64_t named)
{
	const bool pt = config & CTL(TRACE_EN), branch = config & CTL(BRANCH_EN);

	if (config & ~term_bits())
		return false; /* PT-ABI-04 */
	if (branch && !pt)
		return false; /* PT-ABI-01 */
	if ((config & CTL(FUP_ON_PTW)) && !(config & CTL(PTW_EN)))
		return false; /* PT-ABI-02 */
	if (pt && !branch && draft_ask(draft, CAP_BDM106))
		return false;			 /* PT-ABI-03 */
	return ctl_allows(draft, config, named); /* PT-ABI-08 */
}

static void add_event(struct probes *probes, const char *text, uint64_t config, uint64_t named)
{
	probes_add(probes, is_accepted(probes->draft, config, named), "intel_pt/%s/u", text);
}

/* Spells out the terms that are non-zero in @config, and those that @named touches. */
static void probe_terms(struct probes *probes, uint64_t config, uint64_t named)
{
	g_autoptr(GString) text = g_string_new(NULL);

	named |= config;
	for (unsigned int i = 0; i < CTL_FIELD_COUNT; i++) {
		const uint64_t value = bits_get(config, CTL(i));

		if (!(named & CTL(i)))
			continue;
		g_string_append_printf(text, "%s%s", text->len ? "," : "", terms[i]);
		if (value == 0 || bits_largest(CTL(i)) > 1)
			g_string_append_printf(text, "=%" PRIu64, value);
	}
	add_event(probes, text->str, config, named);
}

static void probe_raw(struct probes *probes, uint64_t config)
{
	g_autofree char *text = g_strdup_printf("config=0x%" PRIx64, config);

	add_event(probes, text, config, config);
}

static void flag_term(struct draft *draft, unsigned int index)
{
	const struct field *field = &ctl_fields[index];
	struct probes probes = probes_begin(draft);

	probe_terms(&probes, 0, field->mask);
	probe_terms(&probes, field->mask, 0);
	if (field->enable)
		probe_terms(&probes, field->mask | field->enable, 0);
	probe_terms(&probes, field->mask | field->enable | CTL(TRACE_EN) | CTL(BRANCH_EN), 0);
	probes_end(&probes);
}

/* Every encoding, alone and with its enable term, except a 0 that CPUID does not list. */
static void encoded_term(struct draft *draft, unsigned int index)
{
	const struct field *field = &ctl_fields[index];
	const uint64_t first = ctl_allows(draft, 0, field->mask) ? 0 : 1;
	struct probes probes = probes_begin(draft);

	for (uint64_t encoding = first; encoding < MAX_ENCODINGS; encoding++)
		probe_terms(&probes, bits_place(encoding, field->mask), field->mask);
	for (uint64_t encoding = first; field->enable && encoding < MAX_ENCODINGS; encoding++)
		probe_terms(&probes, bits_place(encoding, field->mask) | field->enable,
			    field->mask);
	probes_end(&probes);
}

/* 0 has its own case: an absent term means 0 too, so a driver may get only this wrong. */
static void unlisted_zero(struct draft *draft, unsigned int index)
{
	const struct field *field = &ctl_fields[index];
	struct probes probes;

	if (ctl_allows(draft, 0, field->mask))
		return;
	probes = probes_begin(draft);
	probe_terms(&probes, 0, field->mask);
	if (field->enable)
		probe_terms(&probes, field->enable, field->mask);
	probes_end(&probes);
}

static void raw_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	struct probes probes = probes_begin(draft);

	probes.unused_bits = true;
	probe_raw(&probes, 0);
	probe_raw(&probes, CTL(TRACE_EN) | CTL(TSC_EN) | CTL(BRANCH_EN));
	for_each_bit(bit, ~term_bits())
		probe_raw(&probes, BIT(bit));
	probes_end(&probes);
}

static void all_terms(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	struct probes probes = probes_begin(draft);

	probe_terms(&probes, ctl_highest(draft, term_bits()), 0);
	probes_end(&probes);
}

/* The driver registers only with ToPA (PT-ABI-05). */
#define DRIVER(id, sentence, cited, ...) FAMILY(id, sentence, cited, NEEDS_TOPA, __VA_ARGS__)

const struct family pt_caps_families[] = {
	FAMILY("no-pmu", "There is no intel_pt PMU without PT or without ToPA.", "PT-ABI-05",
	       NEEDS_X86, absent, 0),
	DRIVER("files", "Each file in caps/ mirrors its CPUID field.",
	       "PT-ABI-06 PT-ABI-05 PT-ID-01 PT-ID-02 PT-ID-03 PT-ID-04", caps_folder, 0,
	       ONLY("no-cr3-filter", "no-psb-cyc", "no-ip-filter", "no-mtc", "event-trace",
		    "power-events", "no-single-range", "single-entry", "fabric", "0-ranges",
		    "4-ranges", "sparse-maps")),
	DRIVER("format", "Each term names the bits of its CTL field, and none forces PSBs.",
	       "PT-ABI-07", format_folder, 0),
	DRIVER("max-nonturbo", "max_nonturbo_ratio mirrors PLATFORM_INFO.", "PT-ABI-06", base_ratio,
	       0),
	DRIVER("tsc-art-ratio", "tsc_art_ratio mirrors CPUID.15H.", "PT-ABI-06 PT-ID-06", tsc_ratio,
	       0),
	DRIVER("nr-addr-filters", "nr_addr_filters counts the address ranges.",
	       "PT-ABI-06 PT-ID-05", filter_count, 0),
	DRIVER("pt", "pt is accepted without branch, except on parts with BDM106.",
	       "PT-ABI-03 PT-GP-23", flag_term, TRACE_EN),
	DRIVER("branch", "branch is accepted only with pt.", "PT-ABI-01", flag_term, BRANCH_EN),
	DRIVER("tsc", "tsc is always accepted.", "PT-ABI-08", flag_term, TSC_EN),
	DRIVER("noretcomp", "noretcomp is always accepted.", "PT-ABI-08", flag_term, DIS_RETC),
	DRIVER("cyc", "cyc is accepted only with cycle-accurate mode.", "PT-ABI-08 PT-GP-06",
	       flag_term, CYC_EN),
	DRIVER("mtc", "mtc is accepted only with MTC, whatever periods CPUID lists.",
	       "PT-ABI-08 PT-GP-08", flag_term, MTC_EN),
	DRIVER("ptw", "ptw is accepted only with PTWRITE.", "PT-ABI-08 PT-GP-09", flag_term,
	       PTW_EN),
	DRIVER("fup-on-ptw", "fup_on_ptw is accepted only with PTWRITE and ptw.",
	       "PT-ABI-02 PT-ABI-08 PT-GP-09", flag_term, FUP_ON_PTW),
	DRIVER("pwr-evt", "pwr_evt is accepted only with power events.", "PT-ABI-08 PT-GP-10",
	       flag_term, PWR_EVT_EN),
	DRIVER("event", "event is accepted only with Event Trace.", "PT-ABI-08 PT-GP-22", flag_term,
	       EVENT_EN),
	DRIVER("notnt", "notnt is accepted only with TNT disable.", "PT-ABI-08 PT-GP-22", flag_term,
	       DIS_TNT),
	DRIVER("mtc-period", "mtc_period takes the listed encodings, or only 0 without MTC.",
	       "PT-ABI-08 PT-GP-11 PT-GP-08", encoded_term, MTC_FREQ),
	DRIVER("cyc-thresh", "cyc_thresh takes the listed encodings, or only 0 without CYC.",
	       "PT-ABI-08 PT-GP-11 PT-GP-06", encoded_term, CYC_THRESH),
	DRIVER("psb-period",
	       "psb_period takes the listed encodings, or only 0 without PSB control.",
	       "PT-ABI-08 PT-GP-11 PT-GP-06", encoded_term, PSB_FREQ),
	DRIVER("zero-mtc-period", "An mtc_period of 0 is refused if CPUID does not list it.",
	       "PT-ABI-08 PT-GP-11", unlisted_zero, MTC_FREQ),
	DRIVER("zero-cyc-thresh", "A cyc_thresh of 0 is refused if CPUID does not list it.",
	       "PT-ABI-08 PT-GP-11", unlisted_zero, CYC_THRESH),
	DRIVER("zero-psb-period", "A psb_period of 0 is refused if CPUID does not list it.",
	       "PT-ABI-08 PT-GP-11", unlisted_zero, PSB_FREQ),
	DRIVER("raw-bits", "Each config bit outside the published terms is refused.", "PT-ABI-04",
	       raw_bits, 0),
	DRIVER("all-terms", "All the terms that the part allows are accepted together.",
	       "PT-ABI-08", all_terms, 0,
	       ONLY("no-psb-cyc", "no-mtc", "no-single-range", "single-entry", "sparse-maps",
		    "all-features")),
	{ 0 },
};
