// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/trace_check.h"

#include "conformance/monitors/stretch.h"

/* A cut may fall inside the PSB itself. */
#define PSB_SIZE 16
/* For a trace of fewer instructions, setting up the block decoder takes longer than it saves. */
#define WORTH_SKIMMING 3000

struct trace_check {
	const struct sim_program *program;
	struct stretch_skimmer *skimmer;
	GByteArray *bytes;
	uint64_t origin;  /* the position of bytes->data[0] */
	GQueue stretches; /* instructions go to the last; empty until the next PSB after a cut */
	uint64_t decoded;
	char *problem;
};

static void free_stretch(void *data)
{
	struct stretch *stretch = data;

	g_free(stretch->ran);
	g_array_unref(stretch->resumes);
	g_free(stretch);
}

struct trace_check *trace_check_new(const struct sim_program *program)
{
	struct trace_check *check = g_new0(struct trace_check, 1);

	check->program = program;
	check->skimmer = stretch_skimmer_new(program);
	check->bytes = g_byte_array_new();
	return check;
}

void trace_check_free(struct trace_check *check)
{
	g_queue_clear_full(&check->stretches, free_stretch);
	stretch_skimmer_free(check->skimmer);
	g_byte_array_unref(check->bytes);
	g_free(check->problem);
	g_free(check);
}

static void judge(struct trace_check *check, const struct stretch *stretch, uint64_t end,
		  bool complete)
{
	struct pt_config config;

	if (check->problem || stretch->skipped || end < stretch->position + PSB_SIZE)
		return;
	pt_config_init(&config);
	config.begin = check->bytes->data + (stretch->position - check->origin);
	config.end = config.begin + (end - stretch->position);
	/* PT-SIL-06 is what libipt knows as this erratum. */
	config.errata.bdm70 = 1;
	if (check->decoded + stretch->count < WORTH_SKIMMING ||
	    !stretch_skim(check->skimmer, stretch, &config, complete, &check->decoded))
		check->problem =
			stretch_decode(check->program, stretch, &config, complete, &check->decoded);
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
static void judge_whole_stretches(struct trace_check *check)
{
	const struct stretch *next;

	while ((next = g_queue_peek_nth(&check->stretches, 1)) &&
	       next->position <= end_of_bytes(check)) {
		struct stretch *stretch = g_queue_pop_head(&check->stretches);

		judge(check, stretch, next->position, true);
		free_stretch(stretch);
		forget_before(check, next->position);
	}
}

void trace_check_ran(struct trace_check *check, const struct sim_instructions *instructions)
{
	struct stretch *stretch = check->stretches.tail ? check->stretches.tail->data : NULL;
	uint64_t address = instructions->address;

	if (!stretch || stretch->skipped)
		return;
	if (stretch->count + instructions->count > stretch->room) {
		stretch->room = 2 * (stretch->count + instructions->count);
		stretch->ran = g_renew(uint64_t, stretch->ran, stretch->room);
	}
	for (unsigned int i = 0; i < instructions->count; address += instructions->lengths[i++])
		stretch->ran[stretch->count++] = address;
}

void trace_check_bytes(struct trace_check *check, const uint8_t *data, size_t size)
{
	g_byte_array_append(check->bytes, data, size);
	if (g_queue_is_empty(&check->stretches))
		forget_before(check, end_of_bytes(check));
	judge_whole_stretches(check);
}

void trace_check_mark(struct trace_check *check, enum dry_trace_mark mark, uint64_t ahead)
{
	struct stretch *stretch = g_queue_peek_tail(&check->stretches);

	if (mark == DRY_MARK_SYNC) {
		stretch = g_new0(struct stretch, 1);
		stretch->position = end_of_bytes(check) + ahead;
		stretch->resumes = g_array_new(FALSE, FALSE, sizeof(guint));
		g_queue_push_tail(&check->stretches, stretch);
		judge_whole_stretches(check);
	} else if (mark == DRY_MARK_RESUME && stretch) {
		g_array_append_val(stretch->resumes, stretch->count);
	} else if (mark == DRY_MARK_CUT) {
		trace_check_end(check, false);
	}
}

void trace_check_skip(struct trace_check *check)
{
	struct stretch *stretch = g_queue_peek_tail(&check->stretches);

	if (stretch)
		stretch->skipped = true;
}

void trace_check_end(struct trace_check *check, bool complete)
{
	const struct stretch *stretch = g_queue_peek_head(&check->stretches);

	if (stretch)
		judge(check, stretch, end_of_bytes(check), complete);
	g_queue_clear_full(&check->stretches, free_stretch);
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
