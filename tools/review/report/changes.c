// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/report/changes.h"

#include "conformance/harness/pmu.h"

#include <string.h>

static void add_file(struct change_tally *tally, const struct changed_file *file, char sign)
{
	for (guint i = 0; i < file->lines->len; i++) {
		const struct changed_line *line =
			&g_array_index(file->lines, struct changed_line, i);

		tally->count += line->sign == sign;
		tally->of[line->status] += line->sign == sign;
	}
}

struct change_tally tally_file(const struct changed_file *file, char sign)
{
	struct change_tally tally = { 0 };

	add_file(&tally, file, sign);
	return tally;
}

struct change_tally tally_patch(const struct review_patch *patch, char sign)
{
	struct change_tally tally = { 0 };

	for (guint i = 0; i < patch->files->len; i++)
		add_file(&tally, patch->files->pdata[i], sign);
	return tally;
}

struct change_reach reach_of(const struct review_patch *patch)
{
	struct change_tally tally = { 0 };
	const unsigned int *of = tally.of;

	for (guint i = 0; i < patch->files->len; i++) {
		const struct changed_file *file = patch->files->pdata[i];

		if (!g_regex_match_simple("\\.[chS]$", file->path, 0, 0))
			continue;
		add_file(&tally, file, '+');
		add_file(&tally, file, '-');
	}
	return (struct change_reach){
		.all = of[LINE_RAN] + of[LINE_NOT_RUN] + of[LINE_TABLE] + of[LINE_NOT_COMPILED],
		.ran = of[LINE_RAN],
		.not_compiled = of[LINE_NOT_COMPILED],
		.tables = of[LINE_TABLE],
		.frames = of[LINE_FRAME],
	};
}

guint append_ranges(GString *out, const GArray *numbers, guint *limit)
{
	const unsigned int *number = (const unsigned int *)numbers->data;
	guint next = 0;

	for (; next < numbers->len && *limit; next++, --*limit) {
		const guint first = next;

		while (next + 1 < numbers->len && number[next + 1] == number[next] + 1)
			next++;
		g_string_append_printf(out, "%s%u", first ? ", " : "", number[first]);
		if (next > first)
			g_string_append_printf(out, "-%u", number[next]);
	}
	return next;
}

/* Linux has many a core.c and perf_event.c, but these names need no folder among perf's people. */
static const char *short_name(const struct review_patch *patch, const struct changed_file *file)
{
	g_autofree char *source = g_strdup(file->path);
	const char *slash = strrchr(file->path, '/');

	/* A driver's header goes with it. */
	if (g_str_has_suffix(source, ".h"))
		source[strlen(source) - 1] = 'c';
	if (!slash || g_str_equal(slash, "/perf_event.c") || g_str_equal(slash, "/lbr.c") ||
	    !(pmu_of_driver(source) || g_str_equal(source, "kernel/events/ring_buffer.c")))
		return file->path;
	for (guint i = 0; i < patch->files->len; i++) {
		const struct changed_file *other = patch->files->pdata[i];

		if (other != file && g_str_has_suffix(other->path, slash))
			return file->path;
	}
	return slash + 1;
}

static GArray *numbers_of(const struct changed_file *file, char sign, enum line_status status)
{
	GArray *numbers = g_array_new(FALSE, FALSE, sizeof(unsigned int));

	for (guint i = 0; i < file->lines->len; i++) {
		const struct changed_line *line =
			&g_array_index(file->lines, struct changed_line, i);

		if (line->sign == sign && line->status == status)
			g_array_append_val(numbers, line->number);
	}
	return numbers;
}

static bool is_one_range(const GArray *numbers)
{
	const unsigned int *number = (const unsigned int *)numbers->data;

	return number[numbers->len - 1] - number[0] == numbers->len - 1;
}

char *list_changes(const struct review_patch *patch, char sign, enum line_status status,
		   guint limit)
{
	GString *out = g_string_new(NULL);
	unsigned int left = tally_patch(patch, sign).of[status];

	for (guint i = 0; i < patch->files->len && limit; i++) {
		const struct changed_file *file = patch->files->pdata[i];
		g_autoptr(GArray) numbers = numbers_of(file, sign, status);

		if (!numbers->len)
			continue;
		g_string_append_printf(out, "%s%s", out->len ? "; " : "", short_name(patch, file));
		if (status == LINE_NOT_COMPILED && numbers->len == tally_file(file, sign).count &&
		    !is_one_range(numbers)) {
			g_string_append_printf(out, " (all %u)", numbers->len);
			left -= numbers->len;
			limit--;
		} else {
			left -= append_ranges(g_string_append_c(out, ':'), numbers, &limit);
		}
	}
	if (left)
		g_string_append_printf(out, " and %u more line%s", left, left == 1 ? "" : "s");
	return g_string_free(out, FALSE);
}
