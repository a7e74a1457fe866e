// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/first_failure.h"

struct first_failure first_failure_of(const struct outcome *outcome)
{
	struct first_failure first = { 0 };

	for (guint i = 0; i < outcome->failures->len && !first.failure; i++) {
		const struct failure *failure = outcome->failures->pdata[i];

		if (!failure_is_known(failure))
			first.failure = failure;
		else if (!first.finding)
			first.finding = failure->finding;
	}
	if (!first.failure && outcome->errors->len)
		first.failure = outcome->errors->pdata[0];
	return first;
}

/* Without the line, so that a vector keeps its name from one kernel to the next. */
char *cause_of(const struct failure *failure)
{
	const struct message *message = &failure->message;

	return g_strjoin(", ", message->check, message->rule ?: "", message->symptom,
			 message->blame ? failure_place(failure)->function : NULL, NULL);
}
