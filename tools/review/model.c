// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/model.h"

#include "tools/util/text.h"

static GPtrArray *strings(void)
{
	return g_ptr_array_new_with_free_func(g_free);
}

static GArray *records(size_t size, GDestroyNotify clear)
{
	GArray *array = g_array_new(false, false, size);

	g_array_set_clear_func(array, clear);
	return array;
}

static void *add_to(GPtrArray *list, size_t size)
{
	void *item = g_malloc0(size);

	g_ptr_array_add(list, item);
	return item;
}

static void clear_moment(void *data)
{
	struct moment *moment = data;

	g_free(moment->text);
	g_free(moment->site);
}

struct review_failure *review_add_failure(GPtrArray *list, struct explanation *explanation)
{
	struct review_failure *failure = add_to(list, sizeof(*failure));

	failure->explanation = explanation;
	failure->cases = strings();
	failure->timeline = records(sizeof(struct moment), clear_moment);
	return failure;
}

static void free_failure(void *data)
{
	struct review_failure *failure = data;

	explanation_free(failure->explanation);
	g_ptr_array_unref(failure->cases);
	g_array_unref(failure->timeline);
	g_free(failure);
}

struct review_fix *review_add_fix(struct review_patch *patch, enum fix_kind kind,
				  const char *finding, const char *about)
{
	struct review_fix *fix = add_to(patch->fixes, sizeof(*fix));

	*fix = (struct review_fix){ kind, g_strdup(finding), g_strdup(about), strings(),
				    strings() };
	return fix;
}

static void free_fix(void *data)
{
	struct review_fix *fix = data;

	g_free(fix->finding);
	g_free(fix->about);
	g_ptr_array_unref(fix->cases);
	g_ptr_array_unref(fix->detail);
	g_free(fix);
}

struct review_difference *review_add_difference(struct review_patch *patch,
						enum difference_kind kind)
{
	struct review_difference *difference = add_to(patch->differences, sizeof(*difference));

	difference->kind = kind;
	difference->cases = strings();
	return difference;
}

static void free_difference(void *data)
{
	struct review_difference *difference = data;

	g_free(difference->summary);
	g_free(difference->before.text);
	g_free(difference->before.site);
	g_free(difference->after.text);
	g_free(difference->after.site);
	g_ptr_array_unref(difference->cases);
	g_free(difference);
}

static void clear_line(void *data)
{
	g_free(((struct changed_line *)data)->text);
}

struct changed_file *review_add_file(struct review_patch *patch)
{
	struct changed_file *file = add_to(patch->files, sizeof(*file));

	file->lines = records(sizeof(struct changed_line), clear_line);
	return file;
}

static void free_file(void *data)
{
	struct changed_file *file = data;

	g_free(file->path);
	g_free(file->old_path);
	g_free(file->note);
	g_array_unref(file->lines);
	g_free(file);
}

struct review_patch *review_add_patch(struct review *review, const char *subject,
				      const char *author)
{
	struct review_patch *patch = add_to(review->patches, sizeof(*patch));

	*patch = (struct review_patch){
		.subject = g_strdup(subject),
		.author = g_strdup(author),
		.failures = g_ptr_array_new_with_free_func(free_failure),
		.errors = g_ptr_array_new_with_free_func(free_failure),
		.excused = g_ptr_array_new_with_free_func(free_failure),
		.still_failing = g_ptr_array_new_with_free_func(free_failure),
		.fixes = g_ptr_array_new_with_free_func(free_fix),
		.files = g_ptr_array_new_with_free_func(free_file),
		.differences = g_ptr_array_new_with_free_func(free_difference),
		.warnings = strings(),
	};
	return patch;
}

static void free_patch(void *data)
{
	struct review_patch *patch = data;

	g_free(patch->subject);
	g_free(patch->author);
	g_free(patch->problem);
	g_ptr_array_unref(patch->failures);
	g_ptr_array_unref(patch->errors);
	g_ptr_array_unref(patch->excused);
	g_ptr_array_unref(patch->still_failing);
	g_ptr_array_unref(patch->fixes);
	g_ptr_array_unref(patch->files);
	g_ptr_array_unref(patch->differences);
	g_ptr_array_unref(patch->warnings);
	g_free(patch);
}

struct review *review_new(void)
{
	struct review *review = g_new0(struct review, 1);

	review->profiles = strings();
	review->notes = strings();
	review->patches = g_ptr_array_new_with_free_func(free_patch);
	return review;
}

void review_add_note(struct review *review, const char *format, ...)
{
	g_autofree char *note = NULL;
	va_list arguments;

	va_start(arguments, format);
	note = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	text_add_once(review->notes, note);
}

void review_free(struct review *review)
{
	g_free(review->release);
	g_free(review->source);
	g_ptr_array_unref(review->profiles);
	g_ptr_array_unref(review->notes);
	g_ptr_array_unref(review->patches);
	g_free(review);
}
