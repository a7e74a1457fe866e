// SPDX-License-Identifier: GPL-2.0-only
#include "tools/gcov/tokens.h"

#include <string.h>

struct scanner {
	const char *at;
	unsigned int line;
	const GArray *kept;
	struct tokens tokens;
	GArray *groups; /* struct group, for each conditional that is open */
};

/* The lines that one #if, #elif or #else governs. */
struct group {
	unsigned int first_line;
	guint first_token, first_macro;
};

bool token_is(const struct token *token, const char *text)
{
	return token->length == strlen(text) && memcmp(token->text, text, token->length) == 0;
}

bool token_is_word(const struct token *token)
{
	return g_ascii_isalpha(*token->text) || *token->text == '_';
}

bool token_is_delimiter(const struct token *token)
{
	return strchr("{};", *token->text);
}

bool ranges_overlap(const GArray *ranges, unsigned int first, unsigned int last)
{
	for (guint i = 0; i < ranges->len; i++) {
		const struct line_range *range = &g_array_index(ranges, struct line_range, i);

		if (range->first <= last && range->last >= first)
			return true;
	}
	return false;
}

static void advance_to(struct scanner *scanner, const char *end)
{
	for (; scanner->at < end; scanner->at++)
		scanner->line += *scanner->at == '\n';
}

/* Stops at a newline that is neither escaped nor in a comment. */
static void skip_space(struct scanner *scanner)
{
	for (;;) {
		const char *at = scanner->at;
		const char *close;

		if (at[0] == '/' && at[1] == '*') {
			close = strstr(at + 2, "*/");
			advance_to(scanner, close ? close + 2 : strchr(at, '\0'));
		} else if (at[0] == '/' && at[1] == '/') {
			advance_to(scanner, strchrnul(at, '\n'));
		} else if (at[0] == '\\' && at[1] == '\n') {
			advance_to(scanner, at + 2);
		} else if (g_ascii_isspace(*at) && *at != '\n') {
			scanner->at++;
		} else {
			return;
		}
	}
}

static const char *end_of_token(const char *start)
{
	const char *at = start + 1;

	if (*start == '"' || *start == '\'') {
		while (*at && *at != *start && *at != '\n')
			at += at[0] == '\\' && at[1] ? 2 : 1;
		return *at == *start ? at + 1 : at;
	}
	if (g_ascii_isalnum(*start) || *start == '_')
		while (g_ascii_isalnum(*at) || *at == '_')
			at++;
	return at;
}

/* False at the end of a line, as the preprocessor sees lines. */
static bool next_token(struct scanner *scanner, struct token *token)
{
	skip_space(scanner);
	if (!*scanner->at || *scanner->at == '\n')
		return false;
	*token = (struct token){ .text = scanner->at, .line = scanner->line };
	advance_to(scanner, end_of_token(scanner->at));
	token->length = scanner->at - token->text;
	return true;
}

static void close_group(struct scanner *scanner, unsigned int last_line)
{
	const struct group group =
		g_array_index(scanner->groups, struct group, scanner->groups->len - 1);
	const struct line_range range = { group.first_line, last_line };

	g_array_set_size(scanner->groups, scanner->groups->len - 1);
	if (!scanner->kept || ranges_overlap(scanner->kept, range.first, range.last))
		return;
	g_array_set_size(scanner->tokens.code, group.first_token);
	g_array_set_size(scanner->tokens.macros, group.first_macro);
	g_array_append_val(scanner->tokens.dropped, range);
}

static void read_directive(struct scanner *scanner, unsigned int line)
{
	struct token name, rest;
	bool opens, turns;

	if (!next_token(scanner, &name))
		return;
	for (bool first = true; next_token(scanner, &rest); first = false) {
		rest.in_first_column = first;
		if (token_is(&name, "define"))
			g_array_append_val(scanner->tokens.macros, rest);
	}
	opens = g_str_has_prefix(name.text, "if");
	turns = g_str_has_prefix(name.text, "el");
	if ((turns || token_is(&name, "endif")) && scanner->groups->len)
		close_group(scanner, line - 1);
	if (opens || turns)
		g_array_append_vals(scanner->groups,
				    &(struct group){ scanner->line + 1, scanner->tokens.code->len,
						     scanner->tokens.macros->len },
				    1);
}

static void read_line(struct scanner *scanner)
{
	const char *start = scanner->at;
	struct token token;

	if (!next_token(scanner, &token))
		return;
	if (token_is(&token, "#")) {
		read_directive(scanner, token.line);
		return;
	}
	do {
		token.in_first_column = token.text == start;
		g_array_append_val(scanner->tokens.code, token);
	} while (next_token(scanner, &token));
}

struct tokens tokens_read(const char *source, const GArray *kept)
{
	g_autoptr(GArray) groups = g_array_new(false, false, sizeof(struct group));
	struct scanner scanner = {
		.at = source,
		.line = 1,
		.kept = kept,
		.tokens.code = g_array_new(false, false, sizeof(struct token)),
		.tokens.macros = g_array_new(false, false, sizeof(struct token)),
		.tokens.dropped = g_array_new(false, false, sizeof(struct line_range)),
		.groups = groups,
	};

	for (read_line(&scanner); *scanner.at; read_line(&scanner))
		advance_to(&scanner, scanner.at + 1);
	return scanner.tokens;
}

void tokens_clear(struct tokens *tokens)
{
	g_array_unref(tokens->code);
	g_array_unref(tokens->macros);
	g_array_unref(tokens->dropped);
}
