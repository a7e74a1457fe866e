// SPDX-License-Identifier: GPL-2.0-only
/* ibs/caps: what the driver publishes in sysfs, and which events it accepts. */
#include <inttypes.h>

#include "tools/regen/ibs/hardware.h"
#include "tools/regen/probes.h"
#include "tools/regen/sysfs.h"

enum {
	PERIOD = 4096,
	TERM_COUNT = 2
};

enum {
	FETCH,
	OP,
	ENGINE_COUNT
};

/* A config is a value of the engine's control MSR. A subject here is an index of this table. */
static const struct engine {
	const char *pmu;
	enum ibs_register control;
	uint64_t period;
	struct term {
		const char *name;
		uint64_t bit;
	} terms[TERM_COUNT];
} engines[ENGINE_COUNT] = {
	[FETCH] = { "ibs_fetch",
		    FETCH_CTL,
		    FETCH_MAX_CNT,
		    { { "rand_en", FETCH_RAND_EN }, { "l3missonly", FETCH_L3_MISS_ONLY } } },
	[OP] = { "ibs_op",
		 OP_CTL,
		 OP_MAX_CNT | OP_MAX_CNT_EXT,
		 { { "cnt_ctl", OP_CNT_CTL }, { "l3missonly", OP_L3_MISS_ONLY } } },
};

static uint64_t term_bits(const struct engine *engine)
{
	return engine->terms[0].bit | engine->terms[1].bit;
}

static uint64_t present_terms(struct draft *draft, const struct engine *engine)
{
	return ibs_present_fields(draft, engine->control, term_bits(engine));
}

static void pmus(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	for (unsigned int i = 0; i < ENGINE_COUNT; i++) {
		if (draft_ask(draft, CAP_IBS))
			expect_pmu(draft, engines[i].pmu);
		else
			expect_no_folder(draft, engines[i].pmu);
	}
}

/* These two go through the PMU's own folder, since format/ and caps/ may be empty. */
static void format_files(struct draft *draft, unsigned int index)
{
	const struct engine *engine = &engines[index];
	const uint64_t present = present_terms(draft, engine);
	cJSON *folder = expect_folder(draft, engine->pmu);

	for (unsigned int i = 0; i < TERM_COUNT; i++) {
		const struct term *term = &engine->terms[i];
		g_autofree char *file = g_strconcat("format/", term->name, NULL);

		if (present & term->bit)
			expect_term(folder, file, term->bit);
		else
			expect_no_file(folder, file);
	}
}

static void caps_files(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	static const char file[] = "caps/zen4_ibs_extensions";

	for (unsigned int i = 0; i < ENGINE_COUNT; i++) {
		cJSON *folder = expect_folder(draft, engines[i].pmu);

		if (draft_ask(draft, CAP_ZEN4))
			expect_file(folder, file, "1");
		else
			expect_no_file(folder, file);
	}
}

/* IBS samples a CPU, not a task. */
static struct probes begin_sampling(struct draft *draft)
{
	struct probes probes = probes_begin(draft);

	probes.cpu_period = PERIOD;
	return probes;
}

static void probe_raw(struct probes *probes, const struct engine *engine, uint64_t config,
		      bool accepted)
{
	probes_add(probes, accepted, "%s/config=0x%" PRIx64 "/", engine->pmu, config);
}

/* A term that the part lacks has no name in format/, so its bit is set raw. */
static void terms(struct draft *draft, unsigned int index)
{
	const struct engine *engine = &engines[index];
	const uint64_t present = present_terms(draft, engine), all = term_bits(engine);
	struct probes probes = begin_sampling(draft);

	probes_add(&probes, true, "%s//", engine->pmu);
	for (unsigned int i = 0; i < TERM_COUNT; i++) {
		const struct term *term = &engine->terms[i];

		if (present & term->bit)
			probes_add(&probes, true, "%s/%s/", engine->pmu, term->name);
		else
			probe_raw(&probes, engine, term->bit, false);
	}
	probe_raw(&probes, engine, all, present == all);
	probes_end(&probes);
}

static void refuse_bits(struct draft *draft, const struct engine *engine, uint64_t bits)
{
	struct probes probes = begin_sampling(draft);

	probes.unused_bits = true;
	probe_raw(&probes, engine, 0, true);
	for_each_bit(bit, bits)
		probe_raw(&probes, engine, BIT(bit), false);
	probes_end(&probes);
}

static void raw_bits(struct draft *draft, unsigned int index)
{
	const struct engine *engine = &engines[index];

	refuse_bits(draft, engine, ~(term_bits(engine) | engine->period));
}

static void two_periods(struct draft *draft, unsigned int index)
{
	refuse_bits(draft, &engines[index], engines[index].period);
}

/* If the part has @capability, the case is only for a kernel that has @feature to drive it. */
static bool is_driven(struct draft *draft, enum ibs_capability capability, const char *feature)
{
	if (!draft_ask(draft, capability))
		return false;
	draft->kernel_feature = feature;
	return true;
}

static void privilege(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const bool filters = is_driven(draft, CAP_BIT63_FILTER, "ibs_bit63_filter");
	struct probes probes = begin_sampling(draft);

	for (unsigned int i = 0; i < ENGINE_COUNT; i++) {
		probes_add(&probes, true, "%s//", engines[i].pmu);
		probes_add(&probes, filters, "%s//u", engines[i].pmu);
		probes_add(&probes, filters, "%s//k", engines[i].pmu);
	}
	probes_end(&probes);
}

static void expect_folders(struct draft *draft, cJSON **folders)
{
	for (unsigned int i = 0; i < ENGINE_COUNT; i++)
		folders[i] = expect_folder(draft, engines[i].pmu);
}

/* With a @value of NULL, neither PMU has @file; else only that of engine @owner. */
static void expect_of_one(cJSON *const *folders, unsigned int owner, const char *file,
			  const char *value)
{
	for (unsigned int i = 0; i < ENGINE_COUNT; i++) {
		if (value && i == owner)
			expect_file(folders[i], file, "%s", value);
		else
			expect_no_file(folders[i], file);
	}
}

static void fetchlat_files(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const bool present = is_driven(draft, CAP_FETCH_LATENCY_FILTER, "ibs_fetchlat");
	cJSON *folders[ENGINE_COUNT];

	expect_folders(draft, folders);
	expect_of_one(folders, FETCH, "format/fetchlat", present ? "config1:0-10" : NULL);
	expect_of_one(folders, FETCH, "caps/fetchlat", present ? "1" : NULL);
}

static void strmst_files(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const bool present = is_driven(draft, CAP_STREAMING_STORES, "ibs_strmst");
	cJSON *folders[ENGINE_COUNT];

	expect_folders(draft, folders);
	expect_of_one(folders, OP, "format/strmst", present ? "config1:12" : NULL);
	expect_of_one(folders, OP, "caps/strmst", present ? "1" : NULL);
	expect_of_one(folders, OP, "caps/rmtsocket", present ? "1" : NULL);
}

#define DRIVER(id, sentence, cited, ...) FAMILY(id, sentence, cited, NEEDS_IBS, __VA_ARGS__)

const struct family ibs_caps_families[] = {
	FAMILY("pmus", "ibs_fetch and ibs_op exist exactly with the IBS flag.",
	       "IBS-ABI-01 IBS-ID-01", NEEDS_X86, pmus, 0,
	       ONLY("no-ibs", "no-flags", "switched-on")),
	DRIVER("fetch-format", "ibs_fetch has rand_en, and with the Zen 4 extensions l3missonly.",
	       "IBS-ABI-02 IBS-FE-01 IBS-FE-02", format_files, FETCH, ONLY("no-zen4")),
	DRIVER("op-format", "ibs_op has cnt_ctl and l3missonly, each only with its feature.",
	       "IBS-ABI-02 IBS-OP-01 IBS-OP-15", format_files, OP,
	       ONLY("no-flags", "no-op-counting", "no-zen4")),
	DRIVER("files", "caps/zen4_ibs_extensions follows its CPUID bit.", "IBS-ABI-03 IBS-ID-03",
	       caps_files, 0, ONLY("no-zen4")),
	DRIVER("fetch-terms", "ibs_fetch accepts the terms that the part has, and no others.",
	       "IBS-ABI-04 IBS-ABI-02", terms, FETCH, ONLY("no-flags", "no-zen4")),
	DRIVER("op-terms", "ibs_op accepts the terms that the part has, and no others.",
	       "IBS-ABI-04 IBS-ABI-02", terms, OP, ONLY("no-flags", "no-op-counting", "no-zen4")),
	DRIVER("fetch-raw-bits", "ibs_fetch refuses each config bit outside its terms and MaxCnt.",
	       "IBS-ABI-04", raw_bits, FETCH),
	DRIVER("op-raw-bits", "ibs_op refuses each config bit outside its terms and MaxCnt.",
	       "IBS-ABI-04", raw_bits, OP),
	DRIVER("fetch-two-periods", "ibs_fetch refuses any bit of MaxCnt beside a sample_period.",
	       "IBS-ABI-05", two_periods, FETCH),
	DRIVER("op-two-periods", "ibs_op refuses any bit of MaxCnt beside a sample_period.",
	       "IBS-ABI-05", two_periods, OP),
	DRIVER("privilege",
	       "An engine can be limited to user or kernel mode only by the bit 63 filter.",
	       "IBS-ABI-06 IBS-OP-14 IBS-CTL2-01", privilege, 0,
	       ONLY("disable-bit", "bit63-filter")),
	DRIVER("fetchlat",
	       "ibs_fetch has the files of fetchlat exactly with the fetch latency filter.",
	       "IBS-ABI-29 IBS-CTL2-01", fetchlat_files, 0, CTL2_VARIANTS),
	DRIVER("strmst",
	       "ibs_op has the files of strmst and rmtsocket exactly with their feature bit.",
	       "IBS-ABI-30 IBS-CTL2-01", strmst_files, 0, CTL2_VARIANTS),
	{ 0 },
};
