// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/report/account.h"

#include <string.h>

#include "tools/review/report/visible.h"

#define RERUN "  rerun: "
#define FURTHER "  also "
#define OMITTED "  and "

struct account *account_read(const char *message)
{
	struct account *account = g_new0(struct account, 1);
	g_auto(GStrv) lines = split_lines(message);

	account->first = g_ptr_array_new_with_free_func(g_free);
	account->further = g_ptr_array_new_with_free_func(g_free);
	for (char **line = lines; *line; line++) {
		if (!line[1] && g_str_has_prefix(*line, RERUN)) {
			account->command = g_strdup(*line + strlen(RERUN));
			break;
		}
		if (g_str_has_prefix(*line, FURTHER))
			account->further_count++;
		else if (g_str_has_prefix(*line, OMITTED))
			account->further_count +=
				g_ascii_strtoull(*line + strlen(OMITTED), NULL, 10);
		g_ptr_array_add(account->further_count ? account->further : account->first,
				g_strdup(g_strchug(*line)));
	}
	return account;
}

void account_free(struct account *account)
{
	g_ptr_array_unref(account->first);
	g_ptr_array_unref(account->further);
	g_free(account->command);
	g_free(account);
}
