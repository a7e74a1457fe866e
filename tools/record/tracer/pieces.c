// SPDX-License-Identifier: GPL-2.0-or-later
#include "tools/record/tracer/pieces.h"

#include <pub_tool_libcassert.h>
#include <pub_tool_libcbase.h>
#include <pub_tool_mallocfree.h>
#include <pub_tool_xarray.h>

#include "tools/record/tracer/channel.h"

static XArray *pieces;

Bool pieces_is_unfiled(const NSegment *segment)
{
	const HChar *file = segment ? VG_(am_get_filename)(segment) : NULL;
	const HChar *last_word = file ? VG_(strrchr)(file, ' ') : NULL;

	return !file || VG_STREQ(file, "/dev/zero") || VG_STREQ(last_word, " (deleted)");
}

static void send_bytes(const struct stream_piece *piece, Bool unfiled)
{
	struct stream_code code = { .address = piece->address, .unfiled = unfiled };

	for (UInt i = 0; i < piece->count; i++)
		code.size += piece->instructions[i].length;
	VG_(memcpy)(code.bytes, (const void *)piece->address, code.size);
	channel_send(STREAM_CODE, &code, offsetof(struct stream_code, bytes) + code.size, NULL);
}

UInt pieces_define(const struct stream_piece *piece, Bool with_bytes)
{
	const Bool unfiled = pieces_is_unfiled(VG_(am_find_nsegment)(piece->address));
	const SizeT size = (const char *)&piece->instructions[piece->count] - (const char *)piece;
	struct stream_piece *copy = VG_(memcpy)(VG_(malloc)("piece", size), piece, size);

	if (!pieces)
		pieces = VG_(newXA)(VG_(malloc), "pieces", VG_(free), sizeof(void *));
	if (VG_(sizeXA)(pieces) == STREAM_MAX_PIECE) {
		VG_(printf)("there is more code than the tracer can number\n");
		VG_(exit)(1);
	}
	if (with_bytes || unfiled)
		send_bytes(piece, unfiled);
	channel_send(STREAM_PIECE, piece, size, NULL);
	return VG_(addToXA)(pieces, &copy) + 1;
}

const struct stream_piece *pieces_get(UInt id)
{
	return *(const struct stream_piece **)VG_(indexXA)(pieces, id - 1);
}

SizeT pieces_run_size(const struct stream_piece *piece, UInt count)
{
	SizeT size = sizeof(uint32_t);

	while (count--)
		size += piece->instructions[count].access ? sizeof(uint64_t) : 0;
	return size;
}
