// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/walk.h"

#include "tools/compare/object_code.h"
#include "tools/review/assess.h"
#include "tools/review/hunks.h"
#include "tools/review/model.h"
#include "tools/review/report/changes.h"

struct position {
	struct counted_kernel *kernel; /* the last that was built and run */
	guint number;		       /* of the last patch that it has */
	guint broken_by; /* the number of the patch since which nothing has built, or 0 */
};

/* For rerun lines: the patch @number on top of @position. Free its patches with g_free(). */
static struct suite_options options_up_to(const struct walk *walk, const struct position *position,
					  guint number)
{
	struct suite_options options = *walk->options;
	const guint given = options.kernel.patches ? g_strv_length(options.kernel.patches) : 0;
	char **patches = g_new0(char *, given + number + 1);

	for (guint i = 0; i < given + number; i++)
		patches[i] = i < given ? options.kernel.patches[i] : walk->files[i - given];
	options.kernel.patches = patches;
	options.kernel.base_patches = given + position->number;
	return options;
}

static struct kernel_build *build_up_to(const struct walk *walk, guint number,
					enum kernel_mode mode, GError **error)
{
	struct kernel_options options = walk->options->kernel;

	options.series = walk->series;
	options.series_count = number;
	options.mode = mode;
	return kernel_build(&options, error);
}

static struct counted_kernel *build_kernel(const struct walk *walk, guint number, GError **error)
{
	struct kernel_build *build = build_up_to(walk, number, KERNEL_SANITIZE, error);

	return build ? counted_new(build, walk->plan) : NULL;
}

static bool have_same_code(const struct kernel_build *one, const struct kernel_build *other)
{
	bool same;

	return one && other && object_code_compare(one->runner, other->runner, &same, NULL) && same;
}

/*
 * A line that is not compiled here may well change the code of another configuration. But a patch
 * that adds an option is bound to have some.
 */
static bool is_all_built(const struct review_patch *patch, const struct kernel_build *build)
{
	const struct built_files built = hunks_count_built(patch, build);

	return built.sources && built.sources + built.makefiles >= patch->files->len &&
	       (built.makefiles || !reach_of(patch).not_compiled);
}

static bool leaves_code_alone(const struct walk *walk, const struct position *position,
			      guint number)
{
	g_autoptr(KernelBuild) old = build_up_to(walk, position->number, KERNEL_COMPARE, NULL);
	g_autoptr(KernelBuild) new = old ? build_up_to(walk, number, KERNEL_COMPARE, NULL) : NULL;

	return have_same_code(old, new);
}

static void note_trouble(struct review_patch *patch, const GError *trouble, bool may_blame)
{
	const bool breaks = g_error_matches(trouble, KERNEL_ERROR, KERNEL_ERROR_PATCH_BREAKS_BUILD);

	patch->verdict = breaks && may_blame ? REVIEW_BREAKS_BUILD : REVIEW_CANNOT_JUDGE;
	patch->problem = g_utf8_make_valid(trouble->message, -1);
}

/* It goes before the notes on what earlier patches left unchecked, of which there may be many. */
static void note_gap(struct review *review, const struct position *position, guint number)
{
	if (position->broken_by)
		g_ptr_array_insert(
			review->notes, 0,
			g_strdup_printf("Patch %u is judged together with those from %u on, "
					"which do not build without it.",
					number, position->broken_by));
}

static void judge_built(const struct walk *walk, struct review_patch *patch, guint number,
			struct position *position, struct counted_kernel *after)
{
	const struct suite_options options = options_up_to(walk, position, number);
	const struct explanation_context context = suite_options_context(&options, walk->catalog);
	g_autoptr(GError) trouble = NULL;

	if (!assess_patch(patch, position->kernel, after, &context, &trouble))
		note_trouble(patch, trouble, false);
	else if (patch->verdict == REVIEW_NOT_RUN && is_all_built(patch, after->build) &&
		 leaves_code_alone(walk, position, number))
		patch->verdict = REVIEW_SAME_CODE;
	g_free(options.kernel.patches);
	counted_free(position->kernel);
	*position = (struct position){ after, .number = number };
}

static void note_blind_spots(struct review *review, const struct review_patch *patch,
			     const struct instance *instance)
{
	guint skipped = 0;

	for (guint i = 0; instance->transcripts && i < instance->transcripts->len; i++) {
		const GPtrArray *messages =
			((const struct transcript *)instance->transcripts->pdata[i])->messages;

		skipped += transcript_has(instance->transcripts->pdata[i], MESSAGE_SKIP);
		for (guint j = 0; j < messages->len; j++) {
			const struct message *message = messages->pdata[j];

			if (message->kind == MESSAGE_UNCHECKED)
				review_add_note(review, "%s.", message->text);
		}
	}
	if (skipped)
		review_add_note(review, "Cases skipped for features that this kernel lacks: %u.",
				skipped);
	for (guint i = 0; i < patch->files->len; i++) {
		const struct changed_file *file = patch->files->pdata[i];

		if (hunks_is_unmeasured(file, instance->build))
			review_add_note(review,
					"%s is linked in, but its lines are not "
					"counted: they show as not compiled.",
					file->path);
	}
}

static bool take_step(const struct walk *walk, struct review *review, guint number,
		      struct position *position, GError **error)
{
	const struct series_patch *given = walk->series->patches->pdata[number - 1];
	struct review_patch *patch = review_add_patch(review, given->subject, given->author);
	g_autoptr(GError) trouble = NULL;
	struct counted_kernel *after;

	if (!hunks_read(patch, given->diff, error))
		return false;
	if (!series_patch_is_built(given))
		return true;

	after = build_kernel(walk, number, &trouble);
	if (g_error_matches(trouble, KERNEL_ERROR, KERNEL_ERROR_BAD_INPUT)) {
		g_propagate_error(error, g_steal_pointer(&trouble));
		return false;
	}
	if (!after) {
		note_trouble(patch, trouble, !position->broken_by);
		if (!position->broken_by)
			position->broken_by = number;
	} else if (!position->broken_by && have_same_code(position->kernel->build, after->build) &&
		   !hunks_count_built(patch, after->build).sources) {
		counted_free(after);
	} else {
		note_gap(review, position, number);
		judge_built(walk, patch, number, position, after);
		note_blind_spots(review, patch, after->instance);
	}
	return true;
}

static void describe_base(const struct walk *walk, struct review *review,
			  const struct kernel_build *build)
{
	g_autofree char *source = g_filename_display_basename(build->source);

	review->release = g_utf8_make_valid(build->release, -1);
	review->source = build->commit ? g_strdup_printf("commit %.12s", build->commit)
				       : g_steal_pointer(&source);
	review->sandboxed = build->sandboxed;
	for (char **patch = walk->options->kernel.patches; patch && *patch; patch++) {
		g_autofree char *name = g_filename_display_basename(*patch);

		review_add_note(review, "The base includes %s.", name);
	}
}

bool walk_series(const struct walk *walk, struct review *review, GError **error)
{
	struct position position = { .kernel = build_kernel(walk, 0, error) };
	bool going = position.kernel != NULL;

	if (going)
		describe_base(walk, review, position.kernel->build);
	for (guint number = 1; going && number <= walk->series->patches->len; number++)
		going = take_step(walk, review, number, &position, error);
	counted_free(position.kernel);
	return going;
}
