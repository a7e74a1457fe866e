// SPDX-License-Identifier: GPL-2.0-or-later
#include "tools/record/tracer/instrument.h"

#include <pub_tool_libcbase.h>
#include <pub_tool_libcprint.h>
#include <pub_tool_machine.h>

#include "models/instruction.h"
#include "tools/record/tracer/channel.h"
#include "tools/record/tracer/opcode.h"
#include "tools/record/tracer/pieces.h"

#define WIDEST_ACCESS 32
/* Valgrind takes its client request, four rotations and an exchange, for one instruction. */
#define REQUEST_LENGTH 19
#define ROTATION_LENGTH 4

Bool instrument_details;

/* The id of the piece that is running, until it has written its run. */
static UInt unfinished;

struct access {
	enum dry_data_access kind;
	IRExpr *address;
	Int size;
};

/* A piece while its statements are copied. */
struct place {
	IRSB *out;
	struct stream_piece piece;
	UInt id;
	IRExpr *cursor;
	UInt begun; /* instructions, the current one included */
	Addr address;
};

static struct access access_of(const IRSB *block, const IRStmt *statement)
{
	const IRExpr *load = statement->tag == Ist_WrTmp ? statement->Ist.WrTmp.data : NULL;
	const IRDirty *helper = statement->tag == Ist_Dirty ? statement->Ist.Dirty.details : NULL;

	if (load && load->tag == Iex_Load)
		return (struct access){ DRY_LOAD, load->Iex.Load.addr,
					sizeofIRType(load->Iex.Load.ty) };
	if (statement->tag == Ist_Store)
		return (struct access){ DRY_STORE, statement->Ist.Store.addr,
					sizeofIRType(typeOfIRExpr(block->tyenv,
								  statement->Ist.Store.data)) };
	if (statement->tag == Ist_CAS)
		return (struct access){
			DRY_STORE, statement->Ist.CAS.details->addr,
			sizeofIRType(typeOfIRExpr(block->tyenv, statement->Ist.CAS.details->dataLo))
		};
	if (helper && helper->mFx != Ifx_None)
		return (struct access){ helper->mFx == Ifx_Read ? DRY_LOAD : DRY_STORE,
					helper->mAddr, helper->mSize };
	return (struct access){ .kind = DRY_NO_DATA };
}

/* The last access counts. A string instruction has none, since it retires in a round without. */
static void note_access(struct stream_instruction *instruction, const IRSB *block, Int mark)
{
	for (Int i = mark + 1; i < block->stmts_used && block->stmts[i]->tag != Ist_IMark; i++) {
		const IRStmt *statement = block->stmts[i];
		const struct access access = access_of(block, statement);

		if (statement->tag == Ist_Exit && statement->Ist.Exit.jk == Ijk_Boring)
			return;
		if (!access.kind)
			continue;
		instruction->access = access.kind;
		instruction->width = WIDEST_ACCESS;
		while (instruction->width > access.size)
			instruction->width /= 2;
	}
}

/* From the IMark at @first to the next branch, or to the end of the block. */
static void scan_piece(struct stream_piece *piece, const IRSB *block, Int first)
{
	VG_(memset)(piece, 0, sizeof(*piece));
	piece->address = block->stmts[first]->Ist.IMark.addr;
	for (Int i = first; i < block->stmts_used && !piece->exit; i++) {
		const IRStmt *mark = block->stmts[i];
		UInt length;

		if (mark->tag != Ist_IMark)
			continue;
		length = mark->Ist.IMark.len;
		if (length == REQUEST_LENGTH)
			for (; length > ROTATION_LENGTH; length -= ROTATION_LENGTH)
				piece->instructions[piece->count++].length = ROTATION_LENGTH;
		if (instrument_details)
			note_access(&piece->instructions[piece->count], block, i);
		piece->instructions[piece->count++].length = length;
		piece->exit = opcode_flow((const uint8_t *)mark->Ist.IMark.addr);
	}
}

static IRExpr *constant(const void *pointer)
{
	return mkIRExpr_HWord((HWord)pointer);
}

static IRExpr *word(UInt value)
{
	return IRExpr_Const(IRConst_U32(value));
}

static IRExpr *compute(IRSB *out, IRExpr *expression)
{
	const IRTemp result = newIRTemp(out->tyenv, typeOfIRExpr(out->tyenv, expression));

	addStmtToIRSB(out, IRStmt_WrTmp(result, expression));
	return IRExpr_RdTmp(result);
}

static void store(IRSB *out, IRExpr *address, IRExpr *value)
{
	addStmtToIRSB(out, IRStmt_Store(Iend_LE, address, value));
}

static IRExpr *load_cursor(IRSB *out)
{
	return compute(out, IRExpr_Load(Iend_LE, Ity_I64, constant(&channel_cursor)));
}

static IRExpr *after_run(const struct place *place, UInt count)
{
	return compute(place->out,
		       IRExpr_Binop(Iop_Add64, place->cursor,
				    mkIRExpr_HWord(pieces_run_size(&place->piece, count))));
}

static void call(IRSB *out, const HChar *name, void (*function)(Addr), Addr argument, IRExpr *guard)
{
	IRDirty *helper = unsafeIRDirty_0_N(0, name, VG_(fnptr_to_fnentry)((void *)function),
					    mkIRExprVec_1(mkIRExpr_HWord(argument)));

	if (guard)
		helper->guard = guard;
	/* Unless the call modifies the cursor, valgrind may move a load of it across the call. */
	helper->mFx = Ifx_Modify;
	helper->mAddr = constant(&channel_cursor);
	helper->mSize = sizeof(channel_cursor);
	addStmtToIRSB(out, IRStmt_Dirty(helper));
}

static void make_room(Addr next)
{
	channel_send_place(next);
	channel_flush();
}

static void begin_piece(struct place *place, const IRSB *block, Int first)
{
	IRSB *out = place->out;
	const UChar *limit;

	scan_piece(&place->piece, block, first);
	place->id = pieces_define(&place->piece, instrument_details);
	place->begun = 0;
	limit = channel_limit(pieces_run_size(&place->piece, place->piece.count));
	call(out, "make_room", make_room, place->piece.address,
	     compute(out, IRExpr_Binop(Iop_CmpLT64U, constant(limit), load_cursor(out))));
	place->cursor = load_cursor(out);
	store(out, constant(&unfinished), word(place->id));
}

/* An instruction that is left for itself, and not as a branch, has faulted or will be repeated. */
static UInt retired_by(const struct place *place, const IRConst *target, IRJumpKind kind)
{
	const Bool branches =
		place->begun == place->piece.count && place->piece.exit && kind != Ijk_NoDecode;

	return place->begun - (target && target->Ico.U64 == place->address && !branches);
}

/* Without a @guard the piece ends here. With one, it ends only if the guard is true. */
static void write_run(const struct place *place, UInt count, IRExpr *guard)
{
	IRSB *out = place->out;
	IRExpr *end = after_run(place, count);

	store(out, place->cursor, word(place->id << STREAM_COUNT_BITS | count));
	store(out, constant(&channel_cursor),
	      guard ? compute(out, IRExpr_ITE(guard, end, place->cursor)) : end);
	store(out, constant(&unfinished),
	      guard ? compute(out, IRExpr_ITE(guard, word(0), word(place->id))) : word(0));
}

static void report_unknown(Addr address)
{
	const HChar *kind = opcode_unknown_kind((const uint8_t *)address);
	HChar text[100];

	channel_send_place(address);
	VG_(snprintf)(text, sizeof(text), "%s at %#lx", kind, address);
	channel_send(STREAM_UNTRACED, NULL, 0, text);
}

static void see_mark(struct place *place, const IRSB *block, Int index)
{
	const IRStmt *mark = block->stmts[index];

	if (place->begun == place->piece.count) {
		if (place->id)
			write_run(place, place->begun, NULL);
		begin_piece(place, block, index);
	}
	place->address = mark->Ist.IMark.addr;
	place->begun +=
		mark->Ist.IMark.len == REQUEST_LENGTH ? REQUEST_LENGTH / ROTATION_LENGTH + 1 : 1;
}

static void see_statement(struct place *place, const IRSB *block, const IRStmt *statement)
{
	const struct access access = access_of(block, statement);

	if (access.kind && place->piece.instructions[place->begun - 1].access)
		store(place->out, after_run(place, place->begun - 1), access.address);
	if (statement->tag != Ist_Exit)
		return;
	/* Either way out of a conditional branch gives the same run. */
	if (place->begun == place->piece.count && place->piece.exit == DRY_FLOW_TAKEN) {
		write_run(place, place->begun, NULL);
		place->id = 0;
	} else {
		write_run(place, retired_by(place, statement->Ist.Exit.dst, statement->Ist.Exit.jk),
			  statement->Ist.Exit.guard);
	}
}

static void end_block(const struct place *place, const IRSB *block)
{
	const IRConst *target = block->next->tag == Iex_Const ? block->next->Iex.Const.con : NULL;

	if (!place->id)
		return;
	write_run(place, retired_by(place, target, block->jumpkind), NULL);
	if (block->jumpkind == Ijk_NoDecode && opcode_unknown_kind((const uint8_t *)place->address))
		call(place->out, "report_unknown", report_unknown, place->address, NULL);
}

IRSB *instrument(VgCallbackClosure *closure, IRSB *block, const VexGuestLayout *layout,
		 const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word,
		 IRType host_word)
{
	struct place place = { .out = deepCopyIRSBExceptStmts(block) };

	for (Int i = 0; i < block->stmts_used; i++) {
		if (block->stmts[i]->tag == Ist_IMark)
			see_mark(&place, block, i);
		else if (place.id)
			see_statement(&place, block, block->stmts[i]);
		addStmtToIRSB(place.out, block->stmts[i]);
	}
	end_block(&place, block);
	return place.out;
}

void instrument_settle(Addr next)
{
	if (unfinished) {
		const struct stream_piece *piece = pieces_get(unfinished);
		UInt count = 0, run;

		for (Addr at = piece->address; at < next && count + 1 < piece->count; count++)
			at += piece->instructions[count].length;
		run = unfinished << STREAM_COUNT_BITS | count;
		VG_(memcpy)(channel_cursor, &run, sizeof(run));
		channel_cursor += pieces_run_size(piece, count);
		unfinished = 0;
	}
	channel_send_place(next);
}
