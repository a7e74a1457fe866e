// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/trace_check.h"

#include <inttypes.h>
#include <intel-pt.h>

/* Where its trace ends, a decoder goes on as far as the next branch that needs a packet. */
#define MAX_RUN_AHEAD (4 * SIM_BLOCK_INSTRUCTIONS)

/* From one PSB to the next. */
struct stretch {
	uint64_t position;
	uint64_t *ran; /* addresses; a GArray would divide at each append */
	guint count, room;
	GArray *resumes; /* for each OVF, the index in @ran at which the trace goes on */
	bool skipped;
};

struct trace_check {
	const struct sim_program *program;
	GByteArray *bytes;
	uint64_t origin;  /* the position of bytes->data[0] */
	GQueue stretches; /* instructions go to the last; empty until the next PSB after a cut */
	uint64_t decoded;
	char *problem;
};

struct decoding {
	const struct stretch *stretch;
	guint matched; /* an index in @ran */
	guint overflows;
	bool knows_mode;
	unsigned int ahead; /* instructions decoded since the first that did not run */
	uint64_t stray;	    /* the first of those */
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
	check->bytes = g_byte_array_new();
	return check;
}

void trace_check_free(struct trace_check *check)
{
	g_queue_clear_full(&check->stretches, free_stretch);
	g_byte_array_unref(check->bytes);
	g_free(check->problem);
	g_free(check);
}

static int read_code(uint8_t *buffer, size_t size, const struct pt_asid *asid, uint64_t ip,
		     void *context)
{
	const struct trace_check *check = context;
	const uint64_t offset = ip % SIM_PROGRAM_ALIGNMENT;

	(void)asid;
	if (offset + size > SIM_PROGRAM_SIZE)
		return -pte_nomap;
	memcpy(buffer, check->program->code + offset, size);
	return (int)size;
}

static int take_events(struct pt_insn_decoder *decoder, struct decoding *decoding, int status)
{
	const GArray *resumes = decoding->stretch->resumes;
	struct pt_event event;

	while (status >= 0 && status & pts_event_pending) {
		status = pt_insn_event(decoder, &event, sizeof(event));
		decoding->knows_mode |= status >= 0 && event.type == ptev_exec_mode;
		if (status >= 0 && event.type == ptev_overflow &&
		    decoding->overflows < resumes->len) {
			decoding->matched = g_array_index(resumes, guint, decoding->overflows++);
			decoding->ahead = 0;
		}
	}
	return status;
}

/* False if the trace itself claims an instruction that did not run. */
static bool match(struct trace_check *check, struct decoding *decoding,
		  const struct pt_insn *instruction, bool followed)
{
	const struct stretch *stretch = decoding->stretch;

	if (!decoding->ahead && decoding->matched < stretch->count &&
	    instruction->ip == stretch->ran[decoding->matched]) {
		decoding->matched++;
		check->decoded++;
		return true;
	}
	if (!decoding->ahead++)
		decoding->stray = instruction->ip;
	return decoding->ahead <= MAX_RUN_AHEAD &&
	       (!followed || instruction->iclass == ptic_other ||
		instruction->iclass == ptic_jump || instruction->iclass == ptic_call ||
		instruction->iclass == ptic_ptwrite);
}

/* Returns libipt's last status, or 0 if the trace is plainly wrong. */
static int decode(struct trace_check *check, struct decoding *decoding, size_t size)
{
	struct pt_insn_decoder *decoder;
	struct pt_config config;
	int status;

	pt_config_init(&config);
	config.begin = check->bytes->data + (decoding->stretch->position - check->origin);
	config.end = config.begin + size;
	/* PT-SIL-06 is what libipt knows as this erratum. */
	config.errata.bdm70 = 1;
	decoder = pt_insn_alloc_decoder(&config);
	pt_image_set_callback(pt_insn_get_image(decoder), read_code, check);

	status = take_events(decoder, decoding, pt_insn_sync_set(decoder, 0));
	while (status >= 0) {
		struct pt_insn instruction = { .iclass = ptic_error };

		status = pt_insn_next(decoder, &instruction, sizeof(instruction));
		if (instruction.iclass != ptic_error &&
		    !match(check, decoding, &instruction, status >= 0)) {
			status = 0;
			break;
		}
		status = take_events(decoder, decoding, status);
	}
	pt_insn_free_decoder(decoder);
	return status;
}

static void judge(struct trace_check *check, const struct stretch *stretch, uint64_t end,
		  bool complete)
{
	/* A cut may fall inside the PSB itself. */
	const uint64_t psb_size = 16;
	struct decoding decoding = { .stretch = stretch };
	g_autofree char *found = NULL;
	g_autofree char *wanted = NULL;
	int status;

	if (check->problem || stretch->skipped || end < stretch->position + psb_size)
		return;
	status = decode(check, &decoding, end - stretch->position);
	if (status == -pte_eos && (!complete || decoding.matched >= stretch->count))
		return;
	/* An overflow has taken the first MODE.Exec, and none comes before the next PSB. */
	if (status == -pte_bad_insn && decoding.overflows && !decoding.knows_mode)
		return;

	if (decoding.ahead)
		found = g_strdup_printf("goes to %#" PRIx64, decoding.stray);
	else
		found = g_strdup_printf("stops (%s)", pt_errstr(pt_errcode(status)));
	if (decoding.matched < stretch->count)
		wanted = g_strdup_printf("%#" PRIx64, stretch->ran[decoding.matched]);
	check->problem = g_strdup_printf("%u instructions after the PSB at trace byte %" PRIu64
					 ", libipt %s, but what ran next is %s",
					 decoding.matched, stretch->position, found,
					 wanted ? wanted : "not traced");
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
	struct stretch *stretch = g_queue_peek_tail(&check->stretches);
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
