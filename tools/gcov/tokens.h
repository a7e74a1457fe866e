/* SPDX-License-Identifier: GPL-2.0-only */
/* Splits C source into words and marks, leaving out comments and what the preprocessor drops. */
#ifndef DRYPMU_TOOLS_GCOV_TOKENS_H
#define DRYPMU_TOOLS_GCOV_TOKENS_H

#include "tools/gcov/objects.h"

struct token {
	const char *text; /* in the source: a word, a literal, or one other character */
	size_t length;
	unsigned int line;
	bool in_first_column;
};

struct tokens {
	GArray *code;	 /* struct token, other than of directives and of dropped lines */
	GArray *macros;	 /* struct token, of each #define from its name on, which is in_first_column
			  */
	GArray *dropped; /* struct line_range: each arm of a conditional that is left out */
};

/* A conditional is dropped if no line of it is in @kept, of struct line_range. NULL keeps all. */
struct tokens tokens_read(const char *source, const GArray *kept);
void tokens_clear(struct tokens *tokens);

bool token_is(const struct token *token, const char *text);
bool token_is_word(const struct token *token);
/* A brace or a semicolon. */
bool token_is_delimiter(const struct token *token);

bool ranges_overlap(const GArray *ranges, unsigned int first, unsigned int last);

#endif
