// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/observe/edges.h"

#include "conformance/harness/harness.h"

/* Its text is a piece of the set in base64, and its "cycle" the index of the first word. */
#define TAG_EDGES "edges"
#define WORDS_IN_PIECE 128
#define PIECE_SIZE (WORDS_IN_PIECE * sizeof(uint64_t))
_Static_assert((PIECE_SIZE + 2) / 3 * 4 <= MESSAGE_LOG_ROOM, "a piece in base64 is one message");

static struct harness *watched;
static struct edges taken;

static void tell_edges(void)
{
	for (size_t word = 0; word < EDGE_WORDS; word += WORDS_IN_PIECE) {
		g_autofree char *text = g_base64_encode((guchar *)&taken.words[word], PIECE_SIZE);

		watched->report(
			&(struct message){ MESSAGE_LOG, TAG_EDGES, .text = text, .cycle = word });
	}
}

struct edges *edges_begin(struct harness *harness)
{
	if (!harness->job->edges)
		return NULL;
	watched = harness;
	case_before_end(tell_edges);
	return &taken;
}

void edges_take_message(struct edges *edges, const struct message *message)
{
	g_autofree guchar *piece = NULL;
	gsize size;

	if (!g_str_equal(message->check, TAG_EDGES) || message->cycle > EDGE_WORDS - WORDS_IN_PIECE)
		return;
	piece = g_base64_decode(message->text, &size);
	for (gsize i = 0; i < MIN(size, PIECE_SIZE); i++)
		((guchar *)&edges->words[message->cycle])[i] |= piece[i];
}

unsigned int edges_merge(struct edges *edges, const struct edges *more)
{
	unsigned int count = 0;

	for (size_t i = 0; i < EDGE_WORDS; i++) {
		count += __builtin_popcountll(more->words[i] & ~edges->words[i]);
		edges->words[i] |= more->words[i];
	}
	return count;
}
