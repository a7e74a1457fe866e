// SPDX-License-Identifier: GPL-2.0-only
/* `drypmu review` */
#include "conformance/suite/report.h"
#include "tools/common/command.h"
#include "tools/review/model.h"
#include "tools/review/output.h"
#include "tools/review/report/wording.h"
#include "tools/review/units.h"
#include "tools/review/walk.h"
#include "tools/util/error.h"
#include "tools/util/paths.h"

static const char summary[] =
	"Builds the base and each patch in turn, with sanitizers, and reports for each what\n"
	"newly fails, which changed lines ran, how the behaviour changes, and new warnings.\n"
	"Takes patch files, mailboxes, folders of them, or one range of commits. The base is\n"
	"--kernel with any --patch, or for a range its first commit.";

static const char description[] =
	"Exit status:\n"
	"    0  changed code ran, and no patch brings a new failure\n"
	"    1  one does, or breaks the build\n"
	"    2  bad usage or input, or a patch does not apply\n"
	"    3  inconclusive: nothing new fails, but no changed code ran\n"
	"  125  the base does not build, or the harness cannot judge\n";

struct review_options {
	struct suite_options suite;
	char *folder;
	GStrv only;
};

static bool parse_options(struct review_options *options, char **argv, GError **error)
{
	g_autoptr(GOptionContext) context = g_option_context_new("PATCH|MBOX|A..B -o DIR");
	const GOptionEntry entries[] = {
		{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &options->folder,
		  "Write report.txt and index.html in this folder", "DIR" },
		{ "only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->only,
		  "Run these cases, not the whole suite; may be repeated", "ID-PREFIX|FILE" },
		{ 0 },
	};

	g_option_context_set_summary(context, summary);
	g_option_context_set_description(context, description);
	g_option_context_add_main_entries(context, entries, NULL);
	if (!suite_options_parse(&options->suite, context, argv, error))
		return false;
	options->suite.kernel.mode = KERNEL_SANITIZE;
	options->suite.kernel.untrusted = true;
	if (options->suite.words[0] && options->folder && *options->folder)
		return true;
	return bad_input(error, "give %s, as in `drypmu review series.mbx -o report`",
			 options->suite.words[0] ? "a folder for the reports"
						 : "a patch, mbox or range");
}

static struct review *begin_review(const struct walk *walk, char **only)
{
	struct review *review = review_new();
	const GPtrArray *profiles = walk->plan->profiles;

	review->seed = walk->plan->seed;
	for (guint i = 0; i < profiles->len; i++)
		g_ptr_array_add(
			review->profiles,
			g_utf8_make_valid(((struct profile *)profiles->pdata[i])->name, -1));
	g_ptr_array_extend(review->notes, walk->series->notes, (GCopyFunc)(void (*)(void))g_strdup,
			   NULL);
	if (only) {
		g_autofree char *words = g_strjoinv(", ", only);
		g_autofree char *shown = g_filename_display_name(words);

		review_add_note(review, "Only these cases ran: %s.", shown);
	}
	return review;
}

static int status_of(const struct review *review)
{
	const enum standing standing = review_standing(review);

	if (standing <= STANDING_FAILS)
		return STATUS_FAILURE;
	if (standing == STANDING_CANNOT_JUDGE)
		return STATUS_CANNOT_JUDGE;
	return review_is_inconclusive(review) ? STATUS_INCONCLUSIVE : STATUS_GOOD;
}

/* Returns the exit status, or -1 with @error set. */
static int review_series(struct review_options *options, struct catalog *catalog, GError **error)
{
	struct suite_options *suite = &options->suite;
	g_autoptr(Series) series =
		series_read((const char *const *)suite->words, &suite->kernel, error);
	g_auto(GStrv) units = series ? units_touched_by(series) : NULL;
	g_autoptr(Plan) plan = NULL;
	g_auto(GStrv) files = NULL;
	struct review *review;
	struct walk walk;
	int status = -1;

	suite->thorough_units = (const char *const *)units;
	plan = series ? plan_new(suite, catalog, options->only, error) : NULL;
	files = plan ? output_prepare(options->folder, series, error) : NULL;
	if (!files)
		return -1;
	walk = (struct walk){ suite, catalog, plan, series, files };
	review = begin_review(&walk, options->only);
	if (walk_series(&walk, review, error) && output_write(options->folder, review, error))
		status = status_of(review);
	review_free(review);
	return status;
}

int command_review(char **argv)
{
	struct review_options options = { 0 };
	g_autoptr(GError) error = NULL;
	g_autoptr(Catalog) catalog = parse_options(&options, argv, &error)
					     ? catalog_load(paths_data_dir(), &error)
					     : NULL;
	const int status = catalog ? review_series(&options, catalog, &error) : -1;

	if (catalog && status < 0)
		output_retract(options.folder);
	suite_options_clear(&options.suite);
	g_free(options.folder);
	g_strfreev(options.only);
	return status < 0 ? command_fail(error) : status;
}
