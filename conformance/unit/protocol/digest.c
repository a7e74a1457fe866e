// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/protocol/digest.h"

#include <glib.h>

#include "conformance/unit/test.h"

#define ACTIONS 3000

/* As it arrives from a runner. The kernel action @odd, if there is one, is not as in the others. */
static struct digest digest_of(uint64_t count, uint64_t odd)
{
	struct digest made = { .complete = true }, parsed;
	g_autofree char *text = NULL;

	for (uint64_t i = 0; i < count; i++)
		digest_add(&made, i == odd ? ~i : i, i % 10 == 0);
	text = digest_format(&made);
	ck_assert(digest_parse(&parsed, text));
	ck_assert(parsed.complete);
	return parsed;
}

static void assert_found(const struct digest *a, const struct digest *b, uint64_t place)
{
	uint64_t first, last;

	ck_assert(digest_find_difference(a, b, &first, &last));
	ck_assert(first <= place && place <= last);
	ck_assert_uint_le(last - first, place / 8 + 16);
}

TEST(a_difference_is_narrowed_down)
{
	const struct digest usual = digest_of(ACTIONS, ACTIONS),
			    again = digest_of(ACTIONS, ACTIONS);
	uint64_t first, last;

	ck_assert(!digest_find_difference(&usual, &again, &first, &last));
	for (uint64_t place = 0; place < ACTIONS; place += 1 + place / 100) {
		const struct digest changed = digest_of(ACTIONS, place),
				    cut = digest_of(place, ACTIONS);

		assert_found(&usual, &changed, place);
		assert_found(&usual, &cut, place);
		ck_assert_int_eq(changed.of_results != usual.of_results, place % 10 == 0);
	}
}

TEST(other_text_is_no_digest)
{
	struct digest digest;

	ck_assert(!digest_parse(&digest, ""));
	ck_assert(!digest_parse(&digest, "1 2 3"));
	ck_assert(!digest_parse(&digest, "1 2 3 1 x"));
}
