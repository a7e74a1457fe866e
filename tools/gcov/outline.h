/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Where the functions and statements of a C file begin and end, which gcov does not say. Macros
 * are not expanded, so this goes by the look of the code, as Linux writes it.
 */
#ifndef DRYPMU_TOOLS_GCOV_OUTLINE_H
#define DRYPMU_TOOLS_GCOV_OUTLINE_H

#include "tools/gcov/tokens.h"

enum statement_kind {
	STATEMENT_DECLARATION, /* of a variable that is static, or has no value */
	STATEMENT_STRUCTURE,   /* need not leave any code: a label, a jump, data */
	STATEMENT_ACTION,
};

/* A head, such as "if (...)", is a statement by itself. A brace alone is none. */
struct outline_statement {
	const struct token *first, *end;
	unsigned int line; /* the first that holds more of it than braces */
	enum statement_kind kind;
};

struct outline_function {
	char *name;
	unsigned int first, last;
};

struct outline {
	GArray *statements; /* struct outline_statement, in order */
	GArray *functions;  /* struct outline_function */
	struct tokens tokens;
};

/* @kept is as for tokens_read(). */
struct outline *outline_new(const char *source, const GArray *kept);
void outline_free(struct outline *outline);

typedef struct outline Outline;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

const struct outline_function *outline_function_at(const struct outline *outline,
						   unsigned int line);

#endif
