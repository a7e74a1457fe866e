/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds what a mistyped word was meant to be. */
#ifndef DRYPMU_CONFORMANCE_INPUT_SPELLING_H
#define DRYPMU_CONFORMANCE_INPUT_SPELLING_H

/* The first of the NULL-ended @known that is fewest edits from @word. NULL if there is none. */
const char *spelling_nearest(const char *word, const char *const *known);

/* `unknown WHAT "WORD"; did you mean "NEAREST"?`, which the caller frees with g_free(). */
char *spelling_complaint(const char *what, const char *word, const char *const *known);

#endif
