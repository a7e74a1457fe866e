// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/first_difference.h"

#include <string.h>

#include "tools/util/text.h"

/* Kernel actions that must agree after a gap, and the longest gap that is looked for. */
#define AGREEMENT 4
#define MAX_GAP (FIRST_DIFFERENCE_LOOKAHEAD - AGREEMENT)

static const struct message *action_at(const GPtrArray *actions, guint index)
{
	return index < actions->len ? actions->pdata[index] : NULL;
}

/* An access is named by two words, the others by one. */
static size_t name_length(const struct message *action)
{
	size_t length = strcspn(action->text, " ");

	if (g_str_equal(action->check, TAG_ACCESS) && action->text[length])
		length += 1 + strcspn(action->text + length + 1, " ");
	return length;
}

static const char *value_of(const struct message *action)
{
	const char *end = action->text + name_length(action);

	return *end ? end + 1 : end;
}

static bool same_name(const struct message *a, const struct message *b)
{
	return a && b && name_length(a) == name_length(b) &&
	       strncmp(a->text, b->text, name_length(a)) == 0;
}

static bool same_action(const struct message *a, const struct message *b)
{
	if (!a || !b)
		return a == b;
	return g_str_equal(a->text, b->text) &&
	       (a->cpu == b->cpu || !g_str_equal(a->check, TAG_ACCESS));
}

/* Values may differ from here on, so a match of the name alone scores most of the points. */
static unsigned int agreement(const GPtrArray *before, guint i, const GPtrArray *after, guint j)
{
	unsigned int score = 0;

	for (guint k = 0; k < AGREEMENT; k++) {
		const struct message *a = action_at(before, i + k), *b = action_at(after, j + k);

		if (same_action(a, b))
			score += 3;
		else if (same_name(a, b))
			score += 2;
		else
			break;
	}
	return score;
}

static enum first_difference_kind classify(const GPtrArray *before, const GPtrArray *after,
					   guint at)
{
	const struct message *a = action_at(before, at), *b = action_at(after, at);
	enum first_difference_kind kind =
		same_name(a, b) ? FIRST_DIFFERENCE_CHANGED : FIRST_DIFFERENCE_REPLACED;
	/* A gap is chosen only if it scores higher than a change in place. */
	unsigned int best =
		agreement(before, at + 1, after, at + 1) + (kind == FIRST_DIFFERENCE_CHANGED);

	if (!a || !b)
		return a ? FIRST_DIFFERENCE_MISSING : FIRST_DIFFERENCE_EXTRA;
	if (same_action(a, action_at(after, at + 1)) && same_action(b, action_at(before, at + 1)))
		return FIRST_DIFFERENCE_REORDERED;
	for (guint gap = 1; gap <= MAX_GAP; gap++) {
		const unsigned int extra =
			action_at(after, at + gap) ? agreement(before, at, after, at + gap) : 0;
		const unsigned int missing =
			action_at(before, at + gap) ? agreement(before, at + gap, after, at) : 0;

		if (MAX(extra, missing) <= best)
			continue;
		best = MAX(extra, missing);
		kind = extra >= missing ? FIRST_DIFFERENCE_EXTRA : FIRST_DIFFERENCE_MISSING;
	}
	return kind;
}

/* "Flag" or "Field=value" for each; none if the value is a plain one. */
static GStrv fields_of(const char *value)
{
	g_autofree char *inner =
		*value == '{' ? g_strndup(value + 1, strcspn(value + 1, "}")) : g_strdup("");

	return g_strsplit(inner, " ", -1);
}

/* A field that is zero is left out, and a flag has no value. */
static const char *field_value(GStrv fields, const char *name)
{
	for (; *fields; fields++) {
		const char *rest = g_str_has_prefix(*fields, name) ? *fields + strlen(name) : "?";

		if (*rest == '=' || !*rest)
			return *rest ? rest + 1 : "1";
	}
	return "0";
}

static void note_changed_fields(struct first_difference *first_difference, GString *summary,
				GStrv candidates, GStrv before, GStrv after)
{
	for (; *candidates; candidates++) {
		g_autofree char *name = g_strndup(*candidates, strcspn(*candidates, "="));
		const char *old = field_value(before, name), *new = field_value(after, name);

		if (!g_str_equal(old, new) && text_add_once(first_difference->fields, name))
			g_string_append_printf(summary, "%s %s %s -> %s",
					       first_difference->fields->len > 1 ? "," : "", name,
					       old, new);
	}
}

static char *summarise_change(struct first_difference *first_difference)
{
	const char *old = value_of(first_difference->before),
		   *new = value_of(first_difference->after);
	g_auto(GStrv) before = fields_of(old), after = fields_of(new);
	GString *summary = g_string_new(first_difference->name);

	g_string_append_c(summary, ':');
	if (*old == '{' && *new == '{') {
		note_changed_fields(first_difference, summary, before, before, after);
		note_changed_fields(first_difference, summary, after, before, after);
	}
	if (g_str_equal(old, new))
		g_string_append_printf(summary, " cpu %u -> %u", first_difference->before->cpu,
				       first_difference->after->cpu);
	else if (!first_difference->fields->len)
		g_string_append_printf(summary, " %s -> %s", old, new);
	return g_string_free(summary, false);
}

static char *summarise(struct first_difference *first_difference)
{
	const struct message *before = first_difference->before;

	switch (first_difference->kind) {
	case FIRST_DIFFERENCE_CHANGED:
		return summarise_change(first_difference);
	case FIRST_DIFFERENCE_EXTRA:
		return g_strconcat("extra ", first_difference->name, NULL);
	case FIRST_DIFFERENCE_MISSING:
		return g_strconcat("missing ", first_difference->name, NULL);
	default:
		return g_strdup_printf("%s %s %.*s", first_difference->name,
				       first_difference->kind == FIRST_DIFFERENCE_REORDERED
					       ? "now comes before"
					       : "in place of",
				       (int)name_length(before), before->text);
	}
}

const struct message *first_difference_subject(const struct first_difference *first_difference)
{
	return first_difference->kind == FIRST_DIFFERENCE_MISSING ? first_difference->before
								  : first_difference->after;
}

struct first_difference *first_difference_find(const GPtrArray *before, const GPtrArray *after)
{
	struct first_difference *first_difference;
	const struct message *subject;
	guint at = 0;

	while (at < MAX(before->len, after->len) &&
	       same_action(action_at(before, at), action_at(after, at)))
		at++;
	if (at == MAX(before->len, after->len))
		return NULL;

	first_difference = g_new(struct first_difference, 1);
	first_difference->kind = classify(before, after, at);
	first_difference->before = action_at(before, at);
	first_difference->after = action_at(after, at);
	subject = first_difference_subject(first_difference);
	first_difference->name = g_strndup(subject->text, name_length(subject));
	first_difference->fields = g_ptr_array_new_with_free_func(g_free);
	first_difference->summary = summarise(first_difference);
	return first_difference;
}

void first_difference_free(struct first_difference *first_difference)
{
	if (!first_difference)
		return;
	g_free(first_difference->name);
	g_ptr_array_unref(first_difference->fields);
	g_free(first_difference->summary);
	g_free(first_difference);
}
