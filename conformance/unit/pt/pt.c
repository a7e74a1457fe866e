// SPDX-License-Identifier: GPL-2.0-only
/* Runs a random x86 program, and has libipt rebuild its instructions from every PSB on. */
#include <intel-pt.h>
#include <inttypes.h>
#include <string.h>

#include "conformance/unit/pt/rig.h"
#include "models/random.h"

#define SEEDS 6
#define STEPS 40000
#define SLOTS 64
#define SLOT_SIZE 8
#define IMAGE_SIZE (SLOTS * SLOT_SIZE)
#define OTHER_CR3 0xb000
/* The filter ranges cover these slots of each image. */
#define FIRST_FILTERED 16
#define LAST_FILTERED 47

/* A slot holds one of these, then NOPs. Direct branches go forward, so every loop sends trace. */
static const struct instruction {
	enum dry_flow_kind kind;
	uint8_t length;
	uint8_t bytes[6];
	bool has_displacement;
} instructions[] = {
	{ DRY_FLOW_INDIRECT_JUMP, 2, { 0xff, 0xe0 }, false },
	{ DRY_FLOW_INDIRECT_CALL, 2, { 0xff, 0xd0 }, false },
	{ DRY_FLOW_TAKEN, 6, { 0x0f, 0x84 }, true },
	{ DRY_FLOW_TAKEN, 6, { 0x0f, 0x85 }, true },
	{ DRY_FLOW_TAKEN, 6, { 0x0f, 0x8c }, true },
	{ DRY_FLOW_JUMP, 5, { 0xe9 }, true },
	{ DRY_FLOW_CALL, 5, { 0xe8 }, true },
	{ DRY_FLOW_RETURN, 1, { 0xc3 }, false },
	{ DRY_FLOW_RETURN, 2, { 0xf3, 0xc3 }, false },
	{ DRY_FLOW_PTWRITE, 4, { 0xf3, 0x0f, 0xae, 0xe0 }, false },
	{ DRY_FLOW_FAR, 2, { 0x0f, 0x05 }, false },
	/* The rest are for ring 0. */
	{ DRY_FLOW_IRET, 2, { 0x48, 0xcf }, false },
	{ DRY_FLOW_MOV_CR3, 3, { 0x0f, 0x22, 0xd8 }, false },
	{ DRY_FLOW_HLT, 1, { 0xf4 }, false },
	{ DRY_FLOW_NONE, 2, { 0x0f, 0x30 }, false }, /* a WRMSR that flips TraceEn */
};
#define INDIRECT_JUMP 0
#define CONDITIONAL 2
#define SYSCALL 10
#define IRET 11
#define USER_INSTRUCTIONS 11

static const uint64_t bases[] = { UINT64_C(0xffffffff81000000), UINT64_C(0x7f000000ff00) };

static const struct setting {
	uint64_t ctl;
	bool stalls;
} settings[] = {
	{ ALL_BRANCHES, false },
	{ ALL_BRANCHES | DRY_CTL_DIS_RETC | DRY_CTL_PTW_EN | DRY_CTL_PWR_EVT_EN, false },
	{ DRY_CTL_USER | DRY_CTL_BRANCH_EN | DRY_CTL_TSC_EN | DRY_CTL_MTC_EN, true },
	{ DRY_CTL_OS | DRY_CTL_BRANCH_EN | DRY_CTL_CYC_EN, false },
	{ ALL_BRANCHES | DRY_CTL_CR3_FILTER | DRY_CTL_PWR_EVT_EN, false },
	{ ALL_BRANCHES | FILTER_RANGE(0) | FILTER_RANGE(1), true },
	{ ALL_BRANCHES | FILTER_RANGE(1) | DRY_CTL_PTW_EN | DRY_CTL_FUP_ON_PTW, false },
	{ ALL_BRANCHES | DRY_CTL_TSC_EN | DRY_CTL_MTC_EN | DRY_CTL_CYC_EN, true },
};

static struct {
	uint64_t random;
	uint64_t ctl;
	uint8_t image[2][IMAGE_SIZE];
	const struct instruction *slots[2][SLOTS];
	uint64_t targets[2][SLOTS];
	uint64_t stack[2][STEPS];
	size_t depth[2];
	/* The test's own reading of the enables. */
	bool tracing;
	bool in_filter;
	uint64_t traced[STEPS]; /* rig.progress of them */
} program;

static uint32_t below(uint32_t limit)
{
	return dry_random_between(&program.random, 0, limit - 1);
}

static uint64_t slot_address(bool user, size_t slot)
{
	return bases[user] + slot * SLOT_SIZE;
}

static const struct instruction *choose(bool user, size_t slot)
{
	/* Each ring has a way into the other. */
	if (slot == 0)
		return &instructions[user ? SYSCALL : IRET];
	/* Nothing may run off the end. */
	if (slot == SLOTS - 1)
		return &instructions[INDIRECT_JUMP];
	/* Given a PIP and then a PGD without an IP, libipt binds both to the MOV CR3. */
	if (program.slots[user][slot - 1]->kind == DRY_FLOW_MOV_CR3)
		return &instructions[CONDITIONAL];
	return &instructions[below(user ? USER_INSTRUCTIONS : DRY_COUNT(instructions))];
}

static void assemble_slot(bool user, size_t slot)
{
	const struct instruction *instruction = choose(user, slot);
	uint8_t *bytes = program.image[user] + slot * SLOT_SIZE;

	program.slots[user][slot] = instruction;
	memset(bytes, 0x90, SLOT_SIZE);
	memcpy(bytes, instruction->bytes, instruction->length);
	if (instruction->has_displacement) {
		const uint64_t next = slot_address(user, slot) + instruction->length;
		const uint64_t target =
			below(8) ? slot_address(user, slot + 1 + below(SLOTS - 1 - slot)) : next;

		program.targets[user][slot] = target;
		for (size_t i = 0; i < 4; i++)
			bytes[instruction->length - 4 + i] = (target - next) >> 8 * i;
	}
}

static bool in_context(void)
{
	return (program.ctl & (mock.core.cpl ? DRY_CTL_USER : DRY_CTL_OS)) &&
	       (!(program.ctl & DRY_CTL_CR3_FILTER) || mock.core.cr3 == RIG_CR3);
}

static void test_filter(void)
{
	const bool user = mock.core.cpl;
	const bool within = mock.core.ip >= slot_address(user, FIRST_FILTERED) &&
			    mock.core.ip < slot_address(user, LAST_FILTERED + 1);

	program.in_filter = !(program.ctl & (FILTER_RANGE(0) | FILTER_RANGE(1))) ||
			    (within && (program.ctl & FILTER_RANGE(user)));
}

static void retire(void)
{
	if (program.tracing && in_context() && program.in_filter)
		program.traced[rig.progress++] = mock.core.ip;
}

static void go(struct dry_flow *flow, bool user, uint64_t target)
{
	mock.core.cpl = user ? 3 : 0;
	mock.core.ip = target;
	test_filter();
	dry_pt_flow(&rig.pt, flow);
}

static void interrupt(void)
{
	struct dry_flow flow = { .kind = DRY_FLOW_INTERRUPT, .from = mock.core.ip };

	go(&flow, false, slot_address(false, below(SLOTS)));
}

static void flip_trace_en(void)
{
	if (program.tracing) {
		rig_disable();
	} else {
		mock.core.ip += 2;
		test_filter();
		rig_enable(program.ctl);
	}
	program.tracing = !program.tracing;
}

static uint64_t near_target(const struct dry_flow *flow, bool user, size_t slot)
{
	if (flow->kind == DRY_FLOW_RETURN && program.depth[user] && below(16))
		return program.stack[user][--program.depth[user]];
	if (flow->kind == DRY_FLOW_CALL || flow->kind == DRY_FLOW_INDIRECT_CALL)
		program.stack[user][program.depth[user]++] = flow->from + flow->length;
	if (program.slots[user][slot]->has_displacement)
		return program.targets[user][slot];
	return slot_address(user, below(SLOTS));
}

static void execute(bool user, size_t slot)
{
	const struct instruction *instruction = program.slots[user][slot];
	struct dry_flow flow = { .kind = instruction->kind,
				 .length = instruction->length,
				 .size = 4,
				 .from = mock.core.ip };

	retire();
	mock.core.ip += flow.length;
	if (flow.kind == DRY_FLOW_TAKEN && below(2))
		flow.kind = DRY_FLOW_NOT_TAKEN;
	if (flow.kind == DRY_FLOW_MOV_CR3)
		mock.core.cr3 = below(3) ? RIG_CR3 : OTHER_CR3;

	if (flow.kind >= DRY_FLOW_TAKEN && flow.kind <= DRY_FLOW_RETURN)
		go(&flow, user, near_target(&flow, user, slot));
	else if (flow.kind == DRY_FLOW_FAR || flow.kind == DRY_FLOW_IRET)
		go(&flow, flow.kind == DRY_FLOW_IRET,
		   slot_address(flow.kind == DRY_FLOW_IRET, below(SLOTS)));
	else
		dry_pt_flow(&rig.pt, &flow);

	if (flow.kind == DRY_FLOW_HLT) {
		rig_wait(below(300));
		rig_flow(DRY_FLOW_WAKE, mock.core.ip);
		interrupt();
	}
}

static void step(void)
{
	const bool user = mock.core.cpl;
	const uint64_t offset = mock.core.ip - bases[user];
	const size_t slot = offset / SLOT_SIZE;

	rig_wait(below(8));
	if (!below(100)) {
		interrupt();
	} else if (offset % SLOT_SIZE) {
		retire();
		mock.core.ip++;
	} else if (program.slots[user][slot]->kind != DRY_FLOW_NONE) {
		execute(user, slot);
	} else if (!program.tracing || !below(8)) {
		flip_trace_en();
	} else {
		retire();
		mock.core.ip += 2;
	}
}

static void run(const struct setting *setting, uint64_t seed, bool big_core)
{
	rig_start_core(seed, big_core);
	memset(&program, 0, sizeof(program));
	program.random = seed;
	program.ctl = setting->ctl;
	for (unsigned int user = 0; user < 2; user++) {
		for (size_t slot = 0; slot < SLOTS; slot++)
			assemble_slot(user, slot);
		rig_write(DRY_RTIT_ADDR_A(user), slot_address(user, FIRST_FILTERED));
		rig_write(DRY_RTIT_ADDR_B(user), slot_address(user, LAST_FILTERED + 1) - 1);
	}
	rig_write(DRY_RTIT_CR3_MATCH, RIG_CR3);
	mock.core.ip = bases[0] - 2;
	flip_trace_en();
	for (size_t i = 0; i < STEPS; i++) {
		if (setting->stalls && i % 20000 == 1000)
			dry_pt_stall_output(&rig.pt, 30000 + below(10000));
		step();
	}
	rig_disable();
}

static int read_image(uint8_t *buffer, size_t size, const struct pt_asid *asid, uint64_t ip,
		      void *context)
{
	const bool user = ip < bases[0];
	const uint64_t offset = ip - bases[user];

	(void)asid;
	(void)context;
	if (offset >= IMAGE_SIZE)
		return -pte_nomap;
	if (size > IMAGE_SIZE - offset)
		size = IMAGE_SIZE - offset;
	memcpy(buffer, program.image[user] + offset, size);
	return (int)size;
}

/* Moves @mark on to the end of the overflow that a decoder at instruction @next has met. */
static size_t skip_overflow(const struct rig_mark **mark, size_t next)
{
	const struct rig_mark *end = rig.marks + rig.mark_count;

	while (*mark < end && (*mark)->kind != DRY_MARK_OVERFLOW)
		++*mark;
	ck_assert_msg(*mark + 1 < end, "an OVF without its marks");
	ck_assert_uint_le(next, (*mark)->progress);
	++*mark;
	ck_assert_int_eq((*mark)->kind, DRY_MARK_RESUME);
	return (*mark)->progress;
}

static void decode_from(struct pt_insn_decoder *decoder, const struct rig_mark *mark)
{
	int status = pt_insn_sync_set(decoder, mark->position);
	size_t next = mark->progress;
	struct pt_event event;
	struct pt_insn insn;
	uint64_t offset = 0;

	while (status >= 0) {
		if (status & pts_event_pending) {
			status = pt_insn_event(decoder, &event, sizeof(event));
			if (status >= 0 && event.type == ptev_overflow)
				next = skip_overflow(&mark, next);
			continue;
		}
		status = pt_insn_next(decoder, &insn, sizeof(insn));
		if (status < 0)
			break;
		if (next == rig.progress || insn.ip != program.traced[next])
			ck_abort_msg("instruction %zu decodes as %#" PRIx64, next, insn.ip);
		next++;
	}
	pt_insn_get_offset(decoder, &offset);
	ck_assert_msg(status == -pte_eos, "byte %" PRIu64 ": %s", offset,
		      pt_errstr(pt_errcode(status)));
	ck_assert_uint_eq(next, rig.progress);
}

/* PT-PKT-01: libipt has to recognise each PAD, PSB, PSBEND and OVF. */
TEST_RANGE(libipt_rebuilds_the_instructions, 0, DRY_COUNT(settings) * SEEDS)
{
	const struct setting *setting = &settings[_i % DRY_COUNT(settings)];
	const bool big_core = _i / DRY_COUNT(settings) % 2;
	struct pt_config config;

	run(setting, _i, big_core);
	ck_assert_uint_gt(rig.progress, STEPS / 50);
	ck_assert_uint_gt(rig_count_marks(DRY_MARK_SYNC), 1);
	ck_assert_uint_eq(rig_count_marks(DRY_MARK_OVERFLOW) > 0, setting->stalls);

	pt_config_init(&config);
	config.begin = rig.stream;
	config.end = rig.stream + rig.size;
	config.errata.bdm70 = big_core; /* PT-SIL-06 */
	for (size_t i = 0; i < rig.mark_count; i++) {
		struct pt_insn_decoder *decoder;

		if (rig.marks[i].kind != DRY_MARK_SYNC)
			continue;
		decoder = pt_insn_alloc_decoder(&config);
		ck_assert_ptr_nonnull(decoder);
		pt_image_set_callback(pt_insn_get_image(decoder), read_image, NULL);
		decode_from(decoder, &rig.marks[i]);
		pt_insn_free_decoder(decoder);
	}
}
