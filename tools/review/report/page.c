// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/report/report.h"

char *review_as_html(const struct review *review)
{
	g_autofree char *text = review_as_text(review);

	return g_markup_printf_escaped("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n"
				       "<title>drypmu review</title>\n<pre>%s</pre>\n",
				       text);
}
