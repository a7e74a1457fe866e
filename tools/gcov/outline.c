// SPDX-License-Identifier: GPL-2.0-only
#include "tools/gcov/outline.h"

#define IS_ANY(token, ...) is_any(token, (const char *const[]){ __VA_ARGS__, NULL })

struct parser {
	const struct token *at, *end;
	struct outline *outline;
};

static bool is_any(const struct token *token, const char *const *texts)
{
	while (*texts && !token_is(token, *texts))
		texts++;
	return *texts;
}

/* Past the token at @at, and past all up to its partner if it is a bracket. */
static const struct token *skip(const struct token *at, const struct token *end)
{
	int depth = 0;

	do {
		depth += IS_ANY(at, "(", "[", "{") - IS_ANY(at, ")", "]", "}");
		/* The arms of a conditional may each open a bracket that is closed once. */
		if (at->in_first_column && token_is(at, "}"))
			depth = 0;
	} while (++at < end && depth > 0);
	return at;
}

static void add_statement(struct parser *parser, const struct token *end, enum statement_kind kind)
{
	struct outline_statement statement = { parser->at, end, 0, kind };

	for (; parser->at < end; parser->at++)
		if (!statement.line && !token_is_delimiter(parser->at))
			statement.line = parser->at->line;
	if (statement.line)
		g_array_append_val(parser->outline->statements, statement);
}

/* The end of "if (...)", of "list_for_each(...)", of a label and the like; NULL if it is none. */
static const struct token *end_of_head(const struct token *at, const struct token *end)
{
	const struct token *next = at + 1;

	if (IS_ANY(at, "{", "}", "else", "do"))
		return next;
	if (!token_is_word(at) || token_is(at, "return") || next == end)
		return NULL;
	if (token_is(at, "case"))
		while (next + 1 < end && !token_is(next, ":"))
			next++;
	if (token_is(next, ":"))
		return next + 1;
	if (!token_is(next, "("))
		return NULL;
	next = skip(next, end);
	if (next == end || IS_ANY(at, "if", "for", "while", "switch"))
		return next;
	return token_is_word(next) || token_is(next, "{") ? next : NULL;
}

static const struct token *end_of_statement(const struct token *at, const struct token *end)
{
	while (at < end && !IS_ANY(at, ";", "}"))
		at = skip(at, end);
	return at < end && token_is(at, ";") ? at + 1 : at;
}

/* No other statement starts with two names, or with a name and a star, and assigns nothing. */
static bool is_bare_declaration(const struct token *at, const struct token *end)
{
	if (end - at < 3 || !token_is_word(at) || !(token_is_word(at + 1) || token_is(at + 1, "*")))
		return false;
	for (; at < end; at = skip(at, end))
		if (IS_ANY(at, "=", "return", "goto", "case", "asm", "__asm__"))
			return false;
	return true;
}

static enum statement_kind kind_of(const struct token *at, const struct token *end)
{
	if (token_is(at, "static") || is_bare_declaration(at, end))
		return STATEMENT_DECLARATION;
	if (token_is(end - 1, ":") || (token_is(at, "return") && end - at == 2) ||
	    IS_ANY(at, "else", "do", "for", "while", "break", "continue", "goto", "fallthrough"))
		return STATEMENT_STRUCTURE;
	return STATEMENT_ACTION;
}

static void read_body(struct parser *parser, const struct token *body_end)
{
	while (parser->at < body_end) {
		const struct token *end = end_of_head(parser->at, body_end);

		if (!end)
			end = end_of_statement(parser->at, body_end);
		add_statement(parser, end, kind_of(parser->at, end));
	}
}

static void read_function(struct parser *parser, const struct token *name, const struct token *body)
{
	const struct token *end = skip(body, parser->end);
	const struct outline_function function = {
		.name = g_strndup(name->text, name->length),
		.first = parser->at->line,
		.last = end[-1].line,
	};

	g_array_append_val(parser->outline->functions, function);
	add_statement(parser, body, STATEMENT_STRUCTURE);
	read_body(parser, end);
}

/* A macro that defines something may lack a semicolon: it is all in capitals, and ends a line. */
static bool is_bare_macro(const struct token *first, const struct token *next)
{
	return g_ascii_isupper(*first->text) && token_is(first + 1, "(") &&
	       token_is(next - 1, ")") && next->in_first_column && token_is_word(next);
}

/* Reads a function, or else all up to a semicolon. */
static void read_definition(struct parser *parser)
{
	const struct token *first = parser->at, *at = first, *name = NULL;
	bool has_value = false;

	for (; at < parser->end && !token_is(at, ";"); at = skip(at, parser->end)) {
		if (at > first && is_bare_macro(first, at)) {
			add_statement(parser, at, STATEMENT_STRUCTURE);
			return;
		}
		if (name && !has_value && token_is(at, "{") && token_is(at - 1, ")")) {
			read_function(parser, name, at);
			return;
		}
		has_value |= token_is(at, "=");
		if (at > first && token_is(at, "(") &&
		    !IS_ANY(at - 1, "__attribute__", "__acquires", "__releases", "__must_hold"))
			name = at - 1;
	}
	add_statement(parser, MIN(at + 1, parser->end), STATEMENT_STRUCTURE);
}

static void clear_function(void *function)
{
	g_free(((struct outline_function *)function)->name);
}

struct outline *outline_new(const char *source, const GArray *kept)
{
	const struct tokens tokens = tokens_read(source, kept);
	struct outline *outline = g_new(struct outline, 1);
	struct parser parser = { .at = (struct token *)tokens.code->data, .outline = outline };

	outline->statements = g_array_new(false, false, sizeof(struct outline_statement));
	outline->functions = g_array_new(false, false, sizeof(struct outline_function));
	outline->tokens = tokens;
	g_array_set_clear_func(outline->functions, clear_function);
	if (tokens.code->len)
		for (parser.end = parser.at + tokens.code->len; parser.at < parser.end;)
			read_definition(&parser);
	return outline;
}

void outline_free(struct outline *outline)
{
	g_array_unref(outline->statements);
	g_array_unref(outline->functions);
	tokens_clear(&outline->tokens);
	g_free(outline);
}

const struct outline_function *outline_function_at(const struct outline *outline, unsigned int line)
{
	for (guint i = 0; i < outline->functions->len; i++) {
		const struct outline_function *function =
			&g_array_index(outline->functions, struct outline_function, i);

		if (line >= function->first && line <= function->last)
			return function;
	}
	return NULL;
}
