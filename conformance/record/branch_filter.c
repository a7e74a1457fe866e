// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/branch_filter.h"

#include <stdbool.h>

#include <glib.h>

/* By bit. The host's header may lack the last few. */
static const char *const words[] = {
	"u",	    "k",	 "hv",	      "any",	  "any_call", "any_ret", "ind_call",
	"abort_tx", "in_tx",	 "no_tx",     "cond",	  "stack",    "ind_jmp", "call",
	"no_flags", "no_cycles", "save_type", "hw_index", "priv",     "counter",
};

uint64_t branch_filter_bit(const char *word)
{
	for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
		if (g_ascii_strcasecmp(word, words[i]) == 0)
			return UINT64_C(1) << i;
	return 0;
}

char *branch_filter_words(uint64_t bits)
{
	GString *text = g_string_new(NULL);

	for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
		if (bits >> i & 1)
			g_string_append_printf(text, "%s%s", text->len ? ", " : "", words[i]);
	return g_string_free(text, false);
}
