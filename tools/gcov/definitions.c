// SPDX-License-Identifier: GPL-2.0-only
#include "tools/gcov/definitions.h"

#include <string.h>

#include "tools/gcov/line_status.h"

enum use {
	USE_NONE,
	USE_BY_TABLE,
	USE_BY_CODE,
};

struct definition {
	const char *name; /* NULL if code in other files may use it */
	bool is_table;
	GPtrArray *words; /* that it uses */
	GArray *statuses; /* of its file */
	unsigned int first, last;
	enum use use;
};

struct definitions {
	GStringChunk *words; /* each once, so that they compare as pointers */
	GArray *all;	     /* struct definition */
	GHashTable *uses;    /* from a word to its enum use */
};

static void clear_definition(void *definition)
{
	g_ptr_array_unref(((struct definition *)definition)->words);
}

struct definitions *definitions_new(void)
{
	struct definitions *definitions = g_new(struct definitions, 1);

	definitions->words = g_string_chunk_new(1 << 16);
	definitions->all = g_array_new(false, false, sizeof(struct definition));
	definitions->uses = g_hash_table_new(NULL, NULL);
	g_array_set_clear_func(definitions->all, clear_definition);
	return definitions;
}

void definitions_free(struct definitions *definitions)
{
	g_hash_table_unref(definitions->uses);
	g_array_unref(definitions->all);
	g_string_chunk_free(definitions->words);
	g_free(definitions);
}

static char *word_of(struct definitions *definitions, const struct token *token)
{
	g_autofree char *word = g_strndup(token->text, token->length);

	return g_string_chunk_insert_const(definitions->words, word);
}

/* The tokens from @first up to @end. */
struct span {
	const struct token *first, *end;
};

static void add(struct definitions *definitions, GArray *statuses, struct span span,
		const struct token *name, bool is_table)
{
	const struct definition definition = {
		.name = name ? word_of(definitions, name) : NULL,
		.is_table = is_table,
		.words = g_ptr_array_new(),
		.statuses = statuses,
		.first = span.first->line,
		.last = span.end[-1].line,
	};

	for (const struct token *token = span.first; token < span.end; token++)
		if (token_is_word(token) && token != name)
			g_ptr_array_add(definition.words, word_of(definitions, token));
	g_array_append_val(definitions->all, definition);
}

static void add_macros(struct definitions *definitions, const GArray *tokens, GArray *statuses)
{
	const struct token *token = (const struct token *)tokens->data;

	for (guint first = 0, end = 1; first < tokens->len; first = end++) {
		while (end < tokens->len && !token[end].in_first_column)
			end++;
		/* One without a body guards a header, or switches other lines on. */
		if (end - first > 1)
			add(definitions, statuses, (struct span){ &token[first], &token[end] },
			    &token[first], false);
	}
}

/* The first token that begins with one of @marks, or the end. */
static const struct token *find_mark(struct span span, const char *marks)
{
	while (span.first < span.end && !strchr(marks, *span.first->text))
		span.first++;
	return span.first;
}

/* What a declarator declares: the last word before one of @marks that is no attribute. */
static const struct token *declared_name(struct span span, const char *marks)
{
	for (const struct token *at = find_mark(span, marks); at > span.first; at--)
		if (token_is_word(at - 1) && !g_str_has_prefix(at[-1].text, "__"))
			return at - 1;
	return NULL;
}

/* Of a structure or an enumeration, which Linux writes one to a line. */
static void add_members(struct definitions *definitions, GArray *statuses, struct span body)
{
	for (struct span line = { body.first, body.first }; line.first < body.end;
	     line.first = line.end) {
		const struct token *name;

		while (line.end < body.end && line.end->line == line.first->line)
			line.end++;
		name = declared_name(line, ";,=[:)");
		if (name && find_mark(line, "{") == line.end)
			add(definitions, statuses, line, name, false);
	}
}

static void add_declaration(struct definitions *definitions, GArray *statuses, struct span span)
{
	const struct token *mark = find_mark(span, "={");
	const bool is_static = token_is(span.first, "static");

	if (mark == span.end) {
		/* Such as an attribute for sysfs, whose name the macro makes up. */
		if (find_mark(span, "\"") < span.end &&
		    g_ascii_isupper(*span.first[is_static].text))
			add(definitions, statuses, span, NULL, true);
	} else if (token_is(mark, "{")) {
		add_members(definitions, statuses, (struct span){ mark + 1, span.end });
	} else {
		add(definitions, statuses, span, is_static ? declared_name(span, "[=") : NULL,
		    !is_static || find_mark(span, "{") < span.end);
	}
}

static enum line_status status_at(const GArray *statuses, unsigned int line)
{
	return g_array_index(statuses, guint8, line);
}

void definitions_add_file(struct definitions *definitions, const struct outline *outline,
			  GArray *statuses)
{
	const GArray *code = outline->tokens.code;
	const struct token *token = (const struct token *)code->data;

	add_macros(definitions, outline->tokens.macros, statuses);
	for (guint i = 0; i < code->len; i++)
		if (token_is_word(&token[i]) && status_at(statuses, token[i].line) == LINE_RAN)
			g_hash_table_insert(definitions->uses, word_of(definitions, &token[i]),
					    GINT_TO_POINTER(USE_BY_CODE));
	for (guint i = 0; i < outline->statements->len; i++) {
		const struct outline_statement *statement =
			&g_array_index(outline->statements, struct outline_statement, i);

		if (status_at(statuses, statement->line) == LINE_NO_CODE &&
		    (token_is(statement->first, "static") ||
		     !outline_function_at(outline, statement->line)))
			add_declaration(definitions, statuses,
					(struct span){ statement->first, statement->end });
	}
}

static enum use use_of(const struct definitions *definitions, const char *word)
{
	return GPOINTER_TO_INT(g_hash_table_lookup(definitions->uses, word));
}

/* Marks the names that @definition uses as used too. False if that changed nothing. */
static bool pass_use_on(struct definitions *definitions, struct definition *definition)
{
	const enum use named =
		definition->name ? use_of(definitions, definition->name) : USE_BY_TABLE;
	const enum use use = definition->is_table ? MIN(named, USE_BY_TABLE) : named;

	if (use <= definition->use)
		return false;
	definition->use = use;
	for (guint i = 0; i < definition->words->len; i++)
		if (use_of(definitions, definition->words->pdata[i]) < use)
			g_hash_table_insert(definitions->uses, definition->words->pdata[i],
					    GINT_TO_POINTER(use));
	return true;
}

void definitions_set_statuses(struct definitions *definitions)
{
	static const guint8 statuses[] = {
		[USE_NONE] = LINE_NOT_RUN,
		[USE_BY_TABLE] = LINE_TABLE,
		[USE_BY_CODE] = LINE_RAN,
	};
	struct definition *all = (struct definition *)definitions->all->data;

	for (bool changed = true; changed;) {
		changed = false;
		for (guint i = 0; i < definitions->all->len; i++)
			changed |= pass_use_on(definitions, &all[i]);
	}
	for (guint i = 0; i < definitions->all->len; i++)
		for (unsigned int line = all[i].first; line <= all[i].last; line++)
			if (status_at(all[i].statuses, line) == LINE_NO_CODE)
				g_array_index(all[i].statuses, guint8, line) = statuses[all[i].use];
}
