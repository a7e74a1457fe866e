// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/reading.h"

static bool follows_from(const GPtrArray *findings, const struct complaint *complaint)
{
	for (guint i = 0; i < findings->len; i++)
		if (known_symptom(findings->pdata[i], complaint))
			return true;
	return false;
}

struct reading reading_of(struct known *known, const struct experiment *experiment)
{
	g_autoptr(GPtrArray) shown = g_ptr_array_new();
	struct reading reading = { 0 };

	for (guint i = 0; i < experiment->complaints->len && !reading.news; i++) {
		const struct complaint *complaint = experiment->complaints->pdata[i];
		const struct finding *finding;

		if (follows_from(shown, complaint))
			continue;
		finding = known_finding(known, experiment->sketch, complaint);
		if (finding)
			g_ptr_array_add(shown, (void *)finding);
		else
			reading.news = complaint;
	}
	reading.finding = shown->len ? shown->pdata[0] : NULL;
	return reading;
}
