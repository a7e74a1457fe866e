// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/contrast.h"

#include <string.h>

/* Deeds that must agree after a gap, and the longest gap that is looked for. */
#define AGREEMENT 4
#define MAX_GAP (CONTRAST_LOOKAHEAD - AGREEMENT)

static const struct remark *deed_at(const GPtrArray *deeds, guint index)
{
	return index < deeds->len ? deeds->pdata[index] : NULL;
}

/* An access is named by two words, the others by one. */
static size_t name_length(const struct remark *deed)
{
	size_t length = strcspn(deed->text, " ");

	if (g_str_equal(deed->check, TOLD_ACCESS) && deed->text[length])
		length += 1 + strcspn(deed->text + length + 1, " ");
	return length;
}

static const char *value_of(const struct remark *deed)
{
	const char *end = deed->text + name_length(deed);

	return *end ? end + 1 : end;
}

static bool same_name(const struct remark *a, const struct remark *b)
{
	return a && b && name_length(a) == name_length(b) &&
	       strncmp(a->text, b->text, name_length(a)) == 0;
}

static bool same_deed(const struct remark *a, const struct remark *b)
{
	if (!a || !b)
		return a == b;
	return g_str_equal(a->text, b->text) &&
	       (a->cpu == b->cpu || !g_str_equal(a->check, TOLD_ACCESS));
}

/* Values may stay apart for good, so names weigh more. */
static unsigned int agreement(const GPtrArray *before, guint i, const GPtrArray *after, guint j)
{
	unsigned int score = 0;

	for (guint k = 0; k < AGREEMENT; k++) {
		const struct remark *a = deed_at(before, i + k), *b = deed_at(after, j + k);

		if (same_deed(a, b))
			score += 3;
		else if (same_name(a, b))
			score += 2;
		else
			break;
	}
	return score;
}

static enum contrast_kind classify(const GPtrArray *before, const GPtrArray *after, guint at)
{
	const struct remark *a = deed_at(before, at), *b = deed_at(after, at);
	enum contrast_kind kind = same_name(a, b) ? CONTRAST_CHANGED : CONTRAST_REPLACED;
	/* Better than this, and a gap explains more than a change in place. */
	unsigned int best = agreement(before, at + 1, after, at + 1) + (kind == CONTRAST_CHANGED);

	if (!a || !b)
		return a ? CONTRAST_MISSING : CONTRAST_EXTRA;
	if (same_deed(a, deed_at(after, at + 1)) && same_deed(b, deed_at(before, at + 1)))
		return CONTRAST_REORDERED;
	for (guint gap = 1; gap <= MAX_GAP; gap++) {
		const unsigned int extra =
			deed_at(after, at + gap) ? agreement(before, at, after, at + gap) : 0;
		const unsigned int missing =
			deed_at(before, at + gap) ? agreement(before, at + gap, after, at) : 0;

		if (MAX(extra, missing) <= best)
			continue;
		best = MAX(extra, missing);
		kind = extra >= missing ? CONTRAST_EXTRA : CONTRAST_MISSING;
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

static void note_changed_fields(struct contrast *contrast, GString *summary, GStrv candidates,
				GStrv before, GStrv after)
{
	for (; *candidates; candidates++) {
		g_autofree char *name = g_strndup(*candidates, strcspn(*candidates, "="));
		const char *old = field_value(before, name), *new = field_value(after, name);

		if (g_str_equal(old, new) ||
		    g_ptr_array_find_with_equal_func(contrast->fields, name, g_str_equal, NULL))
			continue;
		g_string_append_printf(summary, "%s %s %s -> %s", contrast->fields->len ? "," : "",
				       name, old, new);
		g_ptr_array_add(contrast->fields, g_steal_pointer(&name));
	}
}

static char *summarise_change(struct contrast *contrast)
{
	const char *old = value_of(contrast->before), *new = value_of(contrast->after);
	g_auto(GStrv) before = fields_of(old), after = fields_of(new);
	GString *summary = g_string_new(contrast->name);

	g_string_append_c(summary, ':');
	if (*old == '{' && *new == '{') {
		note_changed_fields(contrast, summary, before, before, after);
		note_changed_fields(contrast, summary, after, before, after);
	}
	if (g_str_equal(old, new))
		g_string_append_printf(summary, " cpu %u -> %u", contrast->before->cpu,
				       contrast->after->cpu);
	else if (!contrast->fields->len)
		g_string_append_printf(summary, " %s -> %s", old, new);
	return g_string_free(summary, false);
}

static char *summarise(struct contrast *contrast)
{
	const struct remark *before = contrast->before;

	switch (contrast->kind) {
	case CONTRAST_CHANGED:
		return summarise_change(contrast);
	case CONTRAST_EXTRA:
		return g_strconcat("extra ", contrast->name, NULL);
	case CONTRAST_MISSING:
		return g_strconcat("missing ", contrast->name, NULL);
	default:
		return g_strdup_printf("%s %s %.*s", contrast->name,
				       contrast->kind == CONTRAST_REORDERED ? "now comes before"
									    : "in place of",
				       (int)name_length(before), before->text);
	}
}

const struct remark *contrast_subject(const struct contrast *contrast)
{
	return contrast->kind == CONTRAST_MISSING ? contrast->before : contrast->after;
}

struct contrast *contrast_find(const GPtrArray *before, const GPtrArray *after)
{
	struct contrast *contrast;
	const struct remark *subject;
	guint at = 0;

	while (at < MAX(before->len, after->len) &&
	       same_deed(deed_at(before, at), deed_at(after, at)))
		at++;
	if (at == MAX(before->len, after->len))
		return NULL;

	contrast = g_new(struct contrast, 1);
	contrast->kind = classify(before, after, at);
	contrast->before = deed_at(before, at);
	contrast->after = deed_at(after, at);
	subject = contrast_subject(contrast);
	contrast->name = g_strndup(subject->text, name_length(subject));
	contrast->fields = g_ptr_array_new_with_free_func(g_free);
	contrast->summary = summarise(contrast);
	return contrast;
}

void contrast_free(struct contrast *contrast)
{
	if (!contrast)
		return;
	g_free(contrast->name);
	g_ptr_array_unref(contrast->fields);
	g_free(contrast->summary);
	g_free(contrast);
}
