// SPDX-License-Identifier: GPL-2.0-only
/* core/caps: the terms and the top-down events that the driver publishes. */
#include "tools/regen/core/core.h"
#include "tools/regen/sysfs.h"

static void expect_if(cJSON *folder, const char *name, bool exists, const char *text)
{
	if (exists)
		expect_file(folder, name, "%s", text);
	else
		expect_no_file(folder, name);
}

static cJSON *expect_in(struct draft *draft, const char *pmu, const char *name)
{
	g_autofree char *path = g_strconcat(pmu, "/", name, NULL);

	return expect_folder(draft, path);
}

static cJSON *expect_common_terms(struct draft *draft, const char *pmu)
{
	cJSON *format = expect_in(draft, pmu, "format");

	expect_term(format, "edge", BIT(18));
	expect_term(format, "inv", BIT(23));
	expect_term(format, "cmask", BITS(31, 24));
	return format;
}

/* Both types of a hybrid's cores agree on these. */
static cJSON *expect_select_terms(struct draft *draft, const char *pmu)
{
	const uint64_t version = draft_ask(draft, CAP_VERSION);
	const bool deprecated = draft_ask(draft, CAP_NO_ANY_THREAD);
	cJSON *format = expect_common_terms(draft, pmu);

	expect_term(format, "event", BITS(7, 0));
	expect_file(format, "umask", "config:8-15%s", draft_ask(draft, CAP_UMASK2) ? ",40-47" : "");
	expect_if(format, "eq", draft_ask(draft, CAP_EQ), "config:36");
	expect_if(format, "in_tx", draft_ask(draft, CAP_RTM), "config:32");
	expect_if(format, "in_tx_cp", draft_ask(draft, CAP_RTM), "config:33");
	/* Linux shows the term before version 3 too, and heeds its deprecation only from 5. */
	if (version >= (deprecated ? 5 : 3))
		expect_if(format, "any", !deprecated, "config:21");
	return format;
}

static void expect_intel_pmu(struct draft *draft, const char *pmu, enum design design, bool metrics)
{
	cJSON *format = expect_select_terms(draft, pmu), *events = expect_in(draft, pmu, "events");

	expect_if(format, "offcore_rsp", design != PENRYN, "config1:0-63");
	expect_if(format, "ldlat", is_big_since(design, NEHALEM) || design >= GRACEMONT,
		  "config1:0-15");
	expect_if(format, "frontend", is_big_since(design, SKYLAKE), "config1:0-23");
	expect_if(events, "slots", metrics, "event=0x00,umask=0x4");
	expect_if(events, "topdown-heavy-ops", metrics && design >= GOLDEN_COVE,
		  "event=0x00,umask=0x84");
	if (metrics) {
		expect_file(events, "topdown-retiring", "event=0x00,umask=0x80");
		expect_file(events, "topdown-be-bound", "event=0x00,umask=0x83");
	}
}

static void intel_files(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const enum design design = design_of(draft);

	if (!design)
		return;
	draft->kernel_feature = KNOWN_CPU;
	expect_intel_pmu(draft, first_pmu(draft), design, has_metrics(draft));
	if (draft_ask(draft, CAP_HYBRID)) {
		/* No later small core differs in these files. */
		expect_intel_pmu(draft, "cpu_atom", GRACEMONT, false);
		expect_no_folder(draft, "cpu");
	} else {
		expect_no_folder(draft, "cpu_core");
		expect_no_folder(draft, "cpu_atom");
	}
}

static void amd_files(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	cJSON *format = expect_common_terms(draft, "cpu");

	expect_file(format, "event", "config:0-7,32-35");
	expect_term(format, "umask", BITS(15, 8));
	expect_no_file(format, "any");
	expect_no_file(format, "pc");
}

const struct family core_caps_families[] = {
	FAMILY("files", "Each core PMU has the terms and the top-down events of its hardware.",
	       "CNT-REG-02 TMA-RUN-03 XREG-OCR-01 XREG-LAT-01 XREG-FE-01", NEEDS_INTEL, intel_files,
	       0, ONLY("no-tsx", "no-umask2", "no-eq")),
	FAMILY("amd-files", "AMD's event code has twelve bits, and its select no AnyThread.",
	       "AMDC-REG-01", NEEDS_AMD, amd_files, 0, AMD_ONLY),
	{ 0 },
};
