// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/first_difference.h"

#include "conformance/unit/test.h"

#define TAIL "|RDMSR X 1|RDMSR Y 2|WRMSR Z 3|RDMSR X 4"

/* Accesses, with a bar between them. */
static const struct {
	const char *before, *after, *summary;
} examples[] = {
	{ "WRMSR A {En}" TAIL, "WRMSR A {En}" TAIL, NULL },
	{ "WRMSR A {En Freq=3 OS}" TAIL, "WRMSR A {En Freq=2 User}" TAIL,
	  "WRMSR A: Freq 3 -> 2, OS 1 -> 0, User 0 -> 1" },
	{ "WRMSR A {En EnAll}" TAIL, "WRMSR A {EnAll}" TAIL, "WRMSR A: En 1 -> 0" },
	{ "WRMSR A 0x10" TAIL, "WRMSR A 0x20" TAIL, "WRMSR A: 0x10 -> 0x20" },
	{ "WRMSR A {En}" TAIL, "WRMSR A {En} raised #GP" TAIL, "WRMSR A: {En} -> {En} raised #GP" },
	{ "WRMSR A {En}" TAIL, "WRMSR B 0|WRMSR A {En}" TAIL, "extra WRMSR B" },
	{ "WRMSR A {En}" TAIL, "WRMSR A {}|WRMSR A {En}" TAIL, "extra WRMSR A" },
	{ "RDMSR B 0|RDMSR C 0|RDMSR D 0|WRMSR A 1" TAIL, "WRMSR A 1" TAIL, "missing RDMSR B" },
	{ "WRMSR A 1|WRMSR B 2" TAIL, "WRMSR B 2|WRMSR A 1" TAIL,
	  "WRMSR B now comes before WRMSR A" },
	{ "WRMSR A 1" TAIL, "WRMSR B 1" TAIL, "WRMSR B in place of WRMSR A" },
	{ "WRMSR A 1", "WRMSR A 1|RDMSR B 0", "extra RDMSR B" },
	{ "WRMSR A 1|RDMSR B 0", "WRMSR A 1", "missing RDMSR B" },
};

static GPtrArray *actions_of(char **texts)
{
	GPtrArray *actions = g_ptr_array_new_with_free_func(g_free);

	for (; *texts; texts++) {
		const struct message action = { MESSAGE_LOG, TAG_ACCESS, .text = *texts };

		g_ptr_array_add(actions, g_memdup2(&action, sizeof(action)));
	}
	return actions;
}

TEST_EACH(the_first_difference_is_named, examples)
{
	g_auto(GStrv) old = g_strsplit(examples[_i].before, "|", -1);
	g_auto(GStrv) new = g_strsplit(examples[_i].after, "|", -1);
	g_autoptr(GPtrArray) before = actions_of(old), after = actions_of(new);
	struct first_difference *first_difference = first_difference_find(before, after);

	ck_assert_pstr_eq(first_difference ? first_difference->summary : NULL,
			  examples[_i].summary);
	first_difference_free(first_difference);
}
