// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/pt/trace_check.h"

#include "conformance/pmus/pt/psb_segment.h"
#include <string.h>

/* A cut may fall inside the PSB itself. */
#define PSB_SIZE 16
/* For a trace of fewer instructions, setting up the block decoder takes longer than it saves. */
#define WORTH_SKIMMING 3000

struct trace_check {
	const struct sim_program *program;
	struct psb_segment_skimmer *skimmer;
	GByteArray *bytes;
	uint64_t origin;     /* the position of bytes->data[0] */
	GQueue psb_segments; /* instructions go to the last; empty until the next PSB after a cut */
	GArray *blocks;	     /* the positions at which PEBS records start and end, by turns */
	uint64_t decoded;
	char *problem;
};

static void free_psb_segment(void *data)
{
	struct psb_segment *psb_segment = data;

	g_free(psb_segment->ran);
	g_array_unref(psb_segment->resumes);
	g_free(psb_segment);
}

struct trace_check *trace_check_new(const struct sim_program *program)
{
	struct trace_check *check = g_new0(struct trace_check, 1);

	check->program = program;
	check->skimmer = psb_segment_skimmer_new(program);
	check->bytes = g_byte_array_new();
	check->blocks = g_array_new(FALSE, FALSE, sizeof(uint64_t));
	return check;
}

void trace_check_free(struct trace_check *check)
{
	g_queue_clear_full(&check->psb_segments, free_psb_segment);
	psb_segment_skimmer_free(check->skimmer);
	g_byte_array_unref(check->bytes);
	g_array_unref(check->blocks);
	g_free(check->problem);
	g_free(check);
}

static void judge(struct trace_check *check, const struct psb_segment *psb_segment, uint64_t end,
		  bool complete)
{
	struct pt_config config;

	if (check->problem || psb_segment->skipped || end < psb_segment->position + PSB_SIZE)
		return;
	pt_config_init(&config);
	config.begin = check->bytes->data + (psb_segment->position - check->origin);
	config.end = config.begin + (end - psb_segment->position);
	/* PT-SIL-06 is what libipt knows as this erratum. */
	config.errata.bdm70 = 1;
	if (check->decoded + psb_segment->count < WORTH_SKIMMING ||
	    !psb_segment_skim(check->skimmer, psb_segment, &config, complete, &check->decoded))
		check->problem = psb_segment_decode(check->program, psb_segment, &config, complete,
						    &check->decoded);
}

static uint64_t end_of_bytes(const struct trace_check *check)
{
	return check->origin + check->bytes->len;
}

static void forget_before(struct trace_check *check, uint64_t position)
{
	g_byte_array_remove_range(check->bytes, 0, position - check->origin);
	check->origin = position;
}

/* Those whose every byte has come out. */
static void judge_whole_psb_segments(struct trace_check *check)
{
	const struct psb_segment *next;

	while ((next = g_queue_peek_nth(&check->psb_segments, 1)) &&
	       next->position <= end_of_bytes(check)) {
		struct psb_segment *psb_segment = g_queue_pop_head(&check->psb_segments);

		judge(check, psb_segment, next->position, true);
		free_psb_segment(psb_segment);
		forget_before(check, next->position);
	}
}

void trace_check_ran(struct trace_check *check, const struct sim_instructions *instructions)
{
	struct psb_segment *psb_segment =
		check->psb_segments.tail ? check->psb_segments.tail->data : NULL;
	uint64_t address = instructions->address;

	if (!psb_segment || psb_segment->skipped)
		return;
	if (psb_segment->count + instructions->count > psb_segment->room) {
		psb_segment->room = 2 * (psb_segment->count + instructions->count);
		psb_segment->ran = g_renew(uint64_t, psb_segment->ran, psb_segment->room);
	}
	for (unsigned int i = 0; i < instructions->count; address += instructions->lengths[i++])
		psb_segment->ran[psb_segment->count++] = address;
}

/* libipt 2.0.5 knows no packets of PEBS, so they become PADs. Those before @from have. */
static void pad_blocks(struct trace_check *check, uint64_t from)
{
	while (check->blocks->len) {
		const uint64_t *ends = (const uint64_t *)check->blocks->data;
		const uint64_t start = MAX(ends[0], from);
		const uint64_t end = check->blocks->len > 1 ? ends[1] : UINT64_MAX;

		if (start < MIN(end, end_of_bytes(check)))
			memset(check->bytes->data + (start - check->origin), 0,
			       MIN(end, end_of_bytes(check)) - start);
		if (end > end_of_bytes(check))
			return;
		g_array_remove_range(check->blocks, 0, 2);
	}
}

void trace_check_bytes(struct trace_check *check, const uint8_t *data, size_t size)
{
	g_byte_array_append(check->bytes, data, size);
	pad_blocks(check, end_of_bytes(check) - size);
	if (g_queue_is_empty(&check->psb_segments))
		forget_before(check, end_of_bytes(check));
	judge_whole_psb_segments(check);
}

void trace_check_mark(struct trace_check *check, enum dry_trace_mark mark, uint64_t ahead)
{
	struct psb_segment *psb_segment = g_queue_peek_tail(&check->psb_segments);

	if (mark == DRY_MARK_SYNC) {
		psb_segment = g_new0(struct psb_segment, 1);
		psb_segment->position = end_of_bytes(check) + ahead;
		psb_segment->resumes = g_array_new(FALSE, FALSE, sizeof(guint));
		g_queue_push_tail(&check->psb_segments, psb_segment);
		judge_whole_psb_segments(check);
	} else if (mark == DRY_MARK_RESUME && psb_segment) {
		g_array_append_val(psb_segment->resumes, psb_segment->count);
	} else if (mark == DRY_MARK_BLOCKS ||
		   (mark == DRY_MARK_BLOCKS_END && check->blocks->len % 2)) {
		g_array_append_vals(check->blocks, &(uint64_t){ end_of_bytes(check) + ahead }, 1);
	} else if (mark == DRY_MARK_CUT) {
		g_array_set_size(check->blocks, 0);
		trace_check_end(check, false);
	}
}

void trace_check_skip(struct trace_check *check)
{
	struct psb_segment *psb_segment = g_queue_peek_tail(&check->psb_segments);

	if (psb_segment)
		psb_segment->skipped = true;
}

void trace_check_end(struct trace_check *check, bool complete)
{
	const struct psb_segment *psb_segment = g_queue_peek_head(&check->psb_segments);

	if (psb_segment)
		judge(check, psb_segment, end_of_bytes(check), complete);
	g_queue_clear_full(&check->psb_segments, free_psb_segment);
	forget_before(check, end_of_bytes(check));
}

const char *trace_check_problem(const struct trace_check *check)
{
	return check->problem;
}

uint64_t trace_check_decoded(const struct trace_check *check)
{
	return check->decoded;
}
