// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/cause.h"

#include <stdbool.h>
#include <string.h>

/* In this order. */
static const struct {
	const char *pattern, *replacement;
} blurs[] = {
	{ " ?\\{[^}]*\\}", "" },
	{ "\"[^\"]*\"", "\"\"" },
	{ "\\b(intel_pt|intel_bts|ibs_op|ibs_fetch|software)/[^/ ]*/[ukp]*", "\\1" },
	{ "\\b(cycles:[uk]*p+|cpu/[^/ ]*/[uk]*p+)", "ibs_op" },
	{ "\\b(arc_pct|cpu)/[^/ ]*/[uk]*", "counter" },
	{ "\\b([\\w-]+:[uk]+|[\\w-]*(cycles|instructions|branches|misses|loads|stores|end))\\b",
	  "counter" },
	{ "-?\\b(0x[0-9a-f]+|[0-9]+)\\b", "#" },
	{ "# to #", "#" },
};

static char *place_of(const struct remark *remark, const char *site)
{
	return g_strdup_printf("%s, %s, %s", remark->check, remark->rule ? remark->rule : "",
			       site ? strrchr(site, ' ') + 1 : "");
}

char *cause_outline(const struct remark *remark, const char *site)
{
	const bool blames_site = (remark->rule && g_str_has_prefix(remark->rule, "KERNEL-")) ||
				 g_str_equal(remark->check, "undefined") ||
				 g_str_equal(remark->check, "unchecked-gp");

	return place_of(remark, blames_site ? site : NULL);
}

char *cause_of(const struct remark *remark, const char *site)
{
	static GRegex *regexes[G_N_ELEMENTS(blurs)];
	g_autofree char *place = place_of(remark, site);
	g_autofree char *text = g_strdup(remark->text);

	for (size_t i = 0; i < G_N_ELEMENTS(blurs); i++) {
		g_autofree char *sharp = g_steal_pointer(&text);

		if (!regexes[i])
			regexes[i] = g_regex_new(blurs[i].pattern, 0, 0, NULL);
		text = g_regex_replace(regexes[i], sharp, -1, 0, blurs[i].replacement, 0, NULL);
	}
	return g_strconcat(place, ": ", text, NULL);
}
