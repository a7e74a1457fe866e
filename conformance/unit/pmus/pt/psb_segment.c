// SPDX-License-Identifier: GPL-2.0-only
/* The fast check, skimming, accepts no trace that the full decoder would refuse. */
#include "conformance/pmus/pt/psb_segment.h"

#include "conformance/unit/sim/recording.h"
#include "conformance/unit/test.h"

#define SEEDS 4
#define INSTRUCTIONS 600

static struct recording *recording;
static struct psb_segment psb_segment;
static struct psb_segment_skimmer *skimmer;

static uint64_t address_that_ran(guint index)
{
	return g_array_index(recording->ran, struct recorded_instruction, index).address;
}

static void record(uint64_t seed)
{
	recording = recording_new(seed, INSTRUCTIONS);
	skimmer = psb_segment_skimmer_new(&recording->machine.program);
	psb_segment.count = recording->ran->len;
	psb_segment.ran = g_new(uint64_t, psb_segment.count);
	psb_segment.resumes = g_array_new(FALSE, FALSE, sizeof(guint));
	for (guint i = 0; i < psb_segment.count; i++)
		psb_segment.ran[i] = address_that_ran(i);
}

static void tear_down(void)
{
	g_array_unref(psb_segment.resumes);
	g_free(psb_segment.ran);
	psb_segment_skimmer_free(skimmer);
	recording_free(recording);
}

TEST_FIXTURE(NULL, tear_down);

static bool skimming_passes(guint bytes, bool complete)
{
	uint64_t skimmed = 0, decoded = 0;
	struct pt_config trace;

	pt_config_init(&trace);
	trace.begin = recording->trace->data;
	trace.end = trace.begin + bytes;
	trace.errata.bdm70 = 1;
	if (!psb_segment_skim(skimmer, &psb_segment, &trace, complete, &skimmed))
		return false;
	ck_assert_pstr_eq(psb_segment_decode(&recording->machine.program, &psb_segment, &trace,
					     complete, &decoded),
			  NULL);
	ck_assert_uint_eq(skimmed, decoded);
	return true;
}

TEST_RANGE(with_any_bit_flipped, 0, SEEDS)
{
	record(_i);
	ck_assert(skimming_passes(recording->trace->len, true));
	for (guint bit = 0; bit < 8 * recording->trace->len; bit++) {
		recording->trace->data[bit / 8] ^= 1 << bit % 8;
		skimming_passes(recording->trace->len, true);
		skimming_passes(recording->trace->len, false);
		recording->trace->data[bit / 8] ^= 1 << bit % 8;
	}
}

TEST_RANGE(with_the_trace_cut_anywhere, 0, SEEDS)
{
	record(_i);
	ck_assert(skimming_passes(recording->trace->len / 2, false));
	for (guint bytes = 16; bytes < recording->trace->len; bytes++) {
		skimming_passes(bytes, true);
		skimming_passes(bytes, false);
	}
}

TEST_RANGE(with_a_gap_before_the_last_instruction, 0, SEEDS)
{
	record(_i);
	while (--psb_segment.count > recording->ran->len - 50) {
		psb_segment.ran[psb_segment.count - 1] = psb_segment.ran[psb_segment.count];
		for (guint bytes = recording->trace->len / 2; bytes < recording->trace->len;
		     bytes++)
			ck_assert(!skimming_passes(bytes, true));
		psb_segment.ran[psb_segment.count - 1] = address_that_ran(psb_segment.count - 1);
	}
}

TEST_RANGE(with_any_instruction_elsewhere_or_the_last, 0, SEEDS)
{
	record(_i);
	for (guint i = 0; i < psb_segment.count; i++) {
		psb_segment.ran[i] ^= 0x800;
		ck_assert(!skimming_passes(recording->trace->len, true));
		psb_segment.ran[i] ^= 0x800;
	}
	while (--psb_segment.count)
		skimming_passes(recording->trace->len, true);
}

static char *read_mapped_programs(void)
{
	g_autofree char *maps = NULL;
	GString *programs = g_string_new(NULL);

	ck_assert(g_file_get_contents("/proc/self/maps", &maps, NULL, NULL));
	for (char *rest = maps, *line; (line = strsep(&rest, "\n"));)
		if (strstr(line, "memfd:program"))
			g_string_append(programs, line);
	return g_string_free(programs, false);
}

TEST(a_reserved_skimmer_keeps_its_one_mapping)
{
	g_autofree char *before = NULL;
	g_autofree char *after = NULL;

	ck_assert(psb_segment_skimmer_reserve());
	before = read_mapped_programs();
	ck_assert_str_ne(before, "");
	record(0);
	ck_assert(skimming_passes(recording->trace->len, true));
	psb_segment_skimmer_free(skimmer);
	skimmer = psb_segment_skimmer_new(&recording->machine.program);
	ck_assert(skimming_passes(recording->trace->len, true));
	after = read_mapped_programs();
	ck_assert_str_eq(after, before);
}
