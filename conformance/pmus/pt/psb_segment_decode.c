// SPDX-License-Identifier: GPL-2.0-only
#include <inttypes.h>

#include "conformance/pmus/pt/psb_segment.h"

struct decoding {
	const struct psb_segment *psb_segment;
	guint matched; /* an index in @ran */
	guint decoded;
	guint overflows;
	bool knows_mode;
	unsigned int ahead; /* instructions decoded since the first that did not run */
	uint64_t stray;	    /* the first of those */
};

static int read_code(uint8_t *buffer, size_t size, G_GNUC_UNUSED const struct pt_asid *asid,
		     uint64_t ip, void *context)
{
	const struct sim_program *program = context;
	const uint64_t offset = ip % SIM_PROGRAM_ALIGNMENT;

	if (offset + size > SIM_PROGRAM_SIZE)
		return -pte_nomap;
	memcpy(buffer, program->code + offset, size);
	return (int)size;
}

static int take_events(struct pt_insn_decoder *decoder, struct decoding *decoding, int status)
{
	const GArray *resumes = decoding->psb_segment->resumes;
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
static bool match(struct decoding *decoding, const struct pt_insn *instruction, bool followed)
{
	const struct psb_segment *psb_segment = decoding->psb_segment;

	if (!decoding->ahead && decoding->matched < psb_segment->count &&
	    instruction->ip == psb_segment->ran[decoding->matched]) {
		decoding->matched++;
		decoding->decoded++;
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
static int decode(const struct sim_program *program, const struct pt_config *trace,
		  struct decoding *decoding)
{
	struct pt_insn_decoder *decoder = pt_insn_alloc_decoder(trace);
	int status;

	pt_image_set_callback(pt_insn_get_image(decoder), read_code, (void *)program);
	status = take_events(decoder, decoding, pt_insn_sync_set(decoder, 0));
	while (status >= 0) {
		struct pt_insn instruction = { .iclass = ptic_error };

		status = pt_insn_next(decoder, &instruction, sizeof(instruction));
		if (instruction.iclass != ptic_error &&
		    !match(decoding, &instruction, status >= 0)) {
			status = 0;
			break;
		}
		status = take_events(decoder, decoding, status);
	}
	pt_insn_free_decoder(decoder);
	return status;
}

char *psb_segment_decode(const struct sim_program *program, const struct psb_segment *psb_segment,
			 const struct pt_config *trace, bool complete, uint64_t *decoded)
{
	struct decoding decoding = { .psb_segment = psb_segment };
	const int status = decode(program, trace, &decoding);
	g_autofree char *found = NULL;
	g_autofree char *wanted = NULL;

	*decoded += decoding.decoded;
	if (status == -pte_eos && (!complete || decoding.matched >= psb_segment->count))
		return NULL;
	/* An overflow has taken the first MODE.Exec, and none comes before the next PSB. */
	if (status == -pte_bad_insn && decoding.overflows && !decoding.knows_mode)
		return NULL;

	if (decoding.ahead)
		found = g_strdup_printf("goes to %#" PRIx64, decoding.stray);
	else
		found = g_strdup_printf("stops (%s)", pt_errstr(pt_errcode(status)));
	if (decoding.matched < psb_segment->count)
		wanted = g_strdup_printf("%#" PRIx64, psb_segment->ran[decoding.matched]);
	return g_strdup_printf("%u instructions after the PSB at trace byte %" PRIu64
			       ", libipt %s, but what ran next is %s",
			       decoding.matched, psb_segment->position, found,
			       wanted ? wanted : "not traced");
}
