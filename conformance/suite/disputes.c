// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/disputes.h"

/* Then each dispute of the stock kernel is on record. A user's own CPU may have another list. */
static bool is_reconciled(const struct outcome *outcome)
{
	const struct profile *profile = outcome->trial->profile;

	return outcome->release && g_str_equal(profile->argument, profile->name) &&
	       json_has_word(json_get(outcome->trial->vector->json, "reconciled_on"),
			     outcome->release);
}

void disputes_set_aside(struct outcome *outcome, bool has_base)
{
	for (guint i = 0; i < outcome->failures->len;) {
		const struct failure *failure = outcome->failures->pdata[i];
		g_autofree char *text = NULL;

		if (!failure_is_dispute(failure) || failure_is_known(failure) ||
		    (has_base ? failure->origin == ORIGIN_NEW : is_reconciled(outcome))) {
			i++;
			continue;
		}
		text = g_strconcat(failure->message.text, "; either may be wrong, and ",
				   has_base ? "the change is not known to cause it"
					    : "there is no base to compare with",
				   NULL);
		outcome_add(outcome, &(struct message){ MESSAGE_UNCHECKED, .text = text }, NULL);
		g_ptr_array_remove_index(outcome->failures, i);
	}
}
