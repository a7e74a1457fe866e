// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/mutation.h"

#include <inttypes.h>
#include <string.h>

#include "tools/gcov/outline.h"
#include "tools/gcov/tokens.h"
#include "tools/util/text.h"

/* Longest first. One without a replacement is listed so that no part of it is taken. */
static const struct mark {
	const char *text, *replacement;
	bool needs_spaces; /* which is how Linux's style tells a binary operator from a unary one */
} marks[] = {
	{ "<<=", ">>=", false }, { ">>=", "<<=", false }, { "->", NULL, false },
	{ "==", "!=", false },	 { "!=", "==", false },	  { "<=", "<", false },
	{ ">=", ">", false },	 { "&&", "||", false },	  { "||", "&&", false },
	{ "<<", ">>", false },	 { ">>", "<<", false },	  { "++", "--", false },
	{ "--", "++", false },	 { "+=", "-=", false },	  { "-=", "+=", false },
	{ "|=", "&=", false },	 { "&=", "|=", false },	  { "^=", "|=", false },
	{ "*=", "/=", false },	 { "/=", "*=", false },	  { "%=", "/=", false },
	{ "<", "<=", false },	 { ">", ">=", false },	  { "|", "&", false },
	{ "^", "|", false },	 { "/", "*", false },	  { "%", "/", false },
	{ "!", "", false },	 { "~", "", false },	  { "+", "-", true },
	{ "-", "+", true },	 { "&", "|", true },	  { "*", "/", true },
};

struct statement {
	const struct token *first, *last;
	GArray *mutations;
};

static struct span span_of(const struct token *first, const struct token *last)
{
	return (struct span){ first->text, last->text + last->length, first->line, last->line };
}

static char *text_of(struct span span)
{
	return g_strndup(span.start, span.end - span.start);
}

/* Takes @replacement over. */
static void add(const struct statement *statement, const struct token *first,
		const struct token *last, char *replacement)
{
	struct mutation mutation = {
		.replaced = span_of(first, last),
		.statement = span_of(statement->first, statement->last),
	};

	mutation.replacement = replacement;
	g_array_append_val(statement->mutations, mutation);
}

static void negate_condition(const struct statement *statement)
{
	const struct token *first = statement->first, *last = statement->last;
	g_autofree char *condition = NULL;

	if ((!token_is(first, "if") && !token_is(first, "while")) || last - first < 3)
		return;
	condition = text_of(span_of(first + 2, last - 1));
	/* There, changing the operator makes the same mutant. */
	if (!text_matches(condition, "&&|\\|\\|") && text_matches(condition, "\\A!|[=!]="))
		return;
	add(statement, first + 2, last - 1, g_strdup_printf("!(%s)", condition));
}

static void drop_statement(const struct statement *statement)
{
	const struct token *first = statement->first, *last = statement->last;

	if (first == last || !token_is(last, ";"))
		return;
	if (token_is(first, "return") || token_is(first, "goto") || !token_is_word(first) ||
	    !(token_is_word(first + 1) || token_is(first + 1, "*")))
		add(statement, first, last, g_strdup("/* dropped */;"));
}

static char *other_constant(const struct token *token)
{
	const bool hex = g_ascii_strncasecmp(token->text, "0x", 2) == 0;
	uint64_t value;
	char *suffix;

	if (token_is(token, "true") || token_is(token, "false"))
		return g_strdup(token_is(token, "true") ? "false" : "true");
	if (!g_ascii_isdigit(*token->text))
		return NULL;
	value = g_ascii_strtoull(token->text, &suffix, 0);
	return g_strdup_printf(hex ? "0x%" PRIx64 "%.*s" : "%" PRIu64 "%.*s",
			       value == 1 ? 0 : value + 1,
			       (int)(token->text + token->length - suffix), suffix);
}

static bool starts_errno(const struct token *at)
{
	return at->text[0] == '-' && at->text[1] == 'E' &&
	       strspn(at[1].text, G_CSET_A_2_Z G_CSET_DIGITS) == at[1].length;
}

/* Returns how many tokens it has dealt with: each character of an operator is one. */
static size_t change_token(const struct statement *statement, const struct token *at)
{
	char *constant = other_constant(at);

	if (constant) {
		add(statement, at, at, constant);
		return 1;
	}
	if (starts_errno(at)) {
		add(statement, at, at + 1, g_strdup("0"));
		return 2;
	}
	for (const struct mark *mark = marks; mark < marks + G_N_ELEMENTS(marks); mark++) {
		const size_t length = strlen(mark->text);

		if (strncmp(at->text, mark->text, length) != 0)
			continue;
		if (mark->replacement && (!mark->needs_spaces || g_ascii_isspace(at->text[length])))
			add(statement, at, at + length - 1, g_strdup(mark->replacement));
		return length;
	}
	return 1;
}

static void mutate_statement(const struct statement *statement)
{
	negate_condition(statement);
	drop_statement(statement);
	for (const struct token *at = statement->first; at <= statement->last;)
		at += change_token(statement, at);
}

static void clear_mutation(void *mutation)
{
	g_free(((struct mutation *)mutation)->replacement);
}

GArray *mutations_find(const char *source)
{
	g_autoptr(Outline) outline = outline_new(source, NULL);
	GArray *mutations = g_array_new(false, false, sizeof(struct mutation));
	const struct outline_function *current = NULL;

	g_array_set_clear_func(mutations, clear_mutation);
	for (guint i = 0; i < outline->statements->len; i++) {
		const struct outline_statement *next =
			&g_array_index(outline->statements, struct outline_statement, i);
		const struct outline_function *previous = current;

		current = outline_function_at(outline, next->line);
		/* A function's first statement is its own head. */
		if (current && current == previous && next->kind != STATEMENT_DECLARATION)
			mutate_statement(
				&(struct statement){ next->first, next->end - 1, mutations });
	}
	return mutations;
}

static char *splice(const struct mutation *mutation, const char *start, const char *end)
{
	const struct span *replaced = &mutation->replaced;
	GString *text = g_string_new_len(start, replaced->start - start);

	g_string_append(text, mutation->replacement);
	if (!strchr(mutation->replacement, '\n'))
		for (unsigned int line = replaced->first_line; line < replaced->last_line; line++)
			g_string_append_c(text, '\n');
	g_string_append_len(text, replaced->end, end - replaced->end);
	return g_string_free(text, false);
}

char *mutation_apply(const struct mutation *mutation, const char *source)
{
	return splice(mutation, source, strchr(source, '\0'));
}

/* Takes @text over. */
static char *on_one_line(char *text)
{
	g_autofree char *squeezed = g_strstrip(text);
	char *out = squeezed;

	for (const char *in = squeezed; *in; in++)
		if (!g_ascii_isspace(*in))
			*out++ = *in;
		else if (!g_ascii_isspace(in[1]))
			*out++ = ' ';
	*out = '\0';
	return text_printable(squeezed);
}

char *mutation_before(const struct mutation *mutation)
{
	return on_one_line(text_of(mutation->statement));
}

char *mutation_after(const struct mutation *mutation)
{
	return on_one_line(splice(mutation, mutation->statement.start, mutation->statement.end));
}
