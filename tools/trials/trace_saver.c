// SPDX-License-Identifier: GPL-2.0-only
#include "tools/trials/trace_saver.h"

#include <stdio.h>

#include "conformance/observe/traces.h"
#include "tools/trials/trace_index.h"
#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/output_file.h"
#include "tools/util/text.h"

/* It stays behind if drypmu is killed, so its name says what it holds. */
#define SAVED_CASE_STAGE "incomplete-XXXXXX"

/* The files of one trial. They grow in a folder apart, and go to their place once all are whole. */
struct saved_case {
	const char *top;
	char *folder;
	char *staging; /* NULL until there is something to write */
	struct trace_index *index;
	GError *error; /* reported when the trial ends */
};

struct trace_saver {
	const char *folder;
	uint64_t seed;
	GHashTable *under_way; /* struct trial to struct saved_case */
	unsigned int saved;
	GError *error;
};

/* Removes whatever was not published. */
static void saved_case_free(struct saved_case *saved)
{
	if (saved->staging)
		files_remove(saved->staging, NULL);
	trace_index_free(saved->index);
	g_clear_error(&saved->error);
	g_free(saved->staging);
	g_free(saved->folder);
	g_free(saved);
}

static bool make_staging(struct saved_case *saved)
{
	g_autofree char *staging = g_build_filename(saved->top, SAVED_CASE_STAGE, NULL);

	if (!g_mkdtemp(staging))
		return files_fail(&saved->error, "write to", saved->top);
	saved->staging = g_steal_pointer(&staging);
	return true;
}

/* Opened each time, as the cases under way may have more traces than there are descriptors. */
static bool append(struct saved_case *saved, const char *name, const void *data, size_t size)
{
	g_autofree char *path = NULL;
	bool written;
	FILE *file;

	if (!saved->staging && !make_staging(saved))
		return false;
	path = g_build_filename(saved->staging, name, NULL);
	file = fopen(path, "ae");
	written = file && fwrite(data, 1, size, file) == size;
	if (file && fclose(file) != 0)
		written = false;
	return written || files_fail(&saved->error, "write to", saved->top);
}

static size_t append_base64(struct saved_case *saved, const char *name, const char *text)
{
	gsize size = 0;
	g_autofree guchar *data = g_base64_decode(text, &size);

	append(saved, name, data, size);
	return size;
}

/* False if the message is malformed, as one from a patched runner may be. */
static bool follow(struct saved_case *saved, const struct message *message)
{
	struct trace_index *index = saved->index;
	const char *file = trace_index_file(index, message->cpu);

	if (g_str_equal(message->check, TAG_TRACE_BEGIN)) {
		if (!trace_index_add(index, message->text))
			return false;
		file = trace_index_file(index, message->cpu);
		if (file)
			append(saved, file, "", 0);
		return file;
	}
	if (g_str_equal(message->check, TAG_TRACE_BYTES) && file)
		trace_index_grow(index, message->cpu, append_base64(saved, file, message->text));
	else if (g_str_equal(message->check, TAG_TRACE_LOSS) && file)
		trace_index_mark_loss(index, message->cpu);
	else if (g_str_equal(message->check, TAG_TRACE_CODE))
		append_base64(saved, TRACE_INDEX_CODE, message->text);
	else if (g_str_equal(message->check, TAG_TRACE_ADDRESS))
		trace_index_add_address(index, message->cycle);
	else if (g_str_equal(message->check, TAG_TRACE_END))
		trace_index_mark_finished(index);
	else
		return false;
	return true;
}

static bool saved_case_has_trace(const struct saved_case *saved)
{
	return trace_index_file(saved->index, 0);
}

static bool remove_file(struct saved_case *saved, const char *name)
{
	g_autofree char *path = g_build_filename(saved->folder, name, NULL);

	return !g_file_test(path, G_FILE_TEST_IS_REGULAR) || files_remove(path, &saved->error);
}

/* Fails if a file of the user's has the name of a new one. */
static bool check_room(struct saved_case *saved, const char *const *old_names)
{
	g_autoptr(GPtrArray) names = files_names_in(saved->staging);

	g_ptr_array_add(names, g_strdup(TRACE_INDEX_NAME));
	for (guint i = 0; i < names->len; i++) {
		g_autofree char *path = g_build_filename(saved->folder, names->pdata[i], NULL);

		if (!g_strv_contains(old_names, names->pdata[i]) &&
		    !output_file_check(path, &saved->error))
			return false;
	}
	return true;
}

/* Only what the old index lists, as the user may keep other files there. The index goes first. */
static bool retract(struct saved_case *saved)
{
	g_autofree char *path = g_build_filename(saved->folder, TRACE_INDEX_NAME, NULL);
	g_autoptr(GString) old = output_file_is_own(path) ? files_read(path, NULL) : NULL;
	g_auto(GStrv) names = trace_index_list(old ? old->str : "");
	bool removed;

	if (saved_case_has_trace(saved) && !check_room(saved, (const char *const *)names))
		return false;
	removed = !old || remove_file(saved, TRACE_INDEX_NAME);
	for (char **name = names; removed && *name; name++)
		removed = remove_file(saved, *name);
	return removed;
}

static bool move(struct saved_case *saved, const char *name)
{
	g_autofree char *from = g_build_filename(saved->staging, name, NULL);
	g_autofree char *to = g_build_filename(saved->folder, name, NULL);

	return rename(from, to) == 0 || files_fail(&saved->error, "write", to);
}

/* The index comes last, so that it never lists a file that is not there. */
static bool put_in_place(struct saved_case *saved)
{
	g_autofree char *text = trace_index_print(saved->index);
	g_auto(GStrv) names = trace_index_list(text);
	bool good = append(saved, TRACE_INDEX_NAME, text, strlen(text)) &&
		    files_make_directory(saved->folder, &saved->error);

	for (char **name = names; good && *name; name++)
		good = move(saved, *name);
	return good && move(saved, TRACE_INDEX_NAME);
}

/* Replaces what an earlier run saved of this trial; with nothing, if there is no trace. */
static bool saved_case_publish(struct saved_case *saved, GError **error)
{
	if (!saved->error && retract(saved) &&
	    (!saved_case_has_trace(saved) || put_in_place(saved)))
		return true;
	g_propagate_error(error, g_steal_pointer(&saved->error));
	return false;
}

struct trace_saver *trace_saver_new(const char *folder, uint64_t seed)
{
	struct trace_saver *saver = g_new0(struct trace_saver, 1);

	saver->folder = folder;
	saver->seed = seed;
	saver->under_way = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)saved_case_free);
	return saver;
}

static struct saved_case *case_of(struct trace_saver *saver, const struct trial *trial)
{
	struct saved_case *saved = g_hash_table_lookup(saver->under_way, trial);

	if (!saved) {
		saved = g_new0(struct saved_case, 1);
		saved->top = saver->folder;
		saved->folder =
			g_build_filename(saved->top, trial->vector->id, trial->profile->name, NULL);
		saved->index = trace_index_new(trial, saver->seed);
		g_hash_table_insert(saver->under_way, (void *)trial, saved);
	}
	return saved;
}

void trace_saver_take_message(struct trace_saver *saver, const struct trial *trial,
			      const struct message *message)
{
	struct saved_case *saved = saver->error ? NULL : case_of(saver, trial);

	if (saved && !saved->error && !follow(saved, message))
		g_set_error(&saved->error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
			    "the runner has garbled it");
}

void trace_saver_end_trial(struct trace_saver *saver, const struct trial *trial)
{
	struct saved_case *saved;

	if (saver->error)
		return;
	saved = case_of(saver, trial);
	if (!saved_case_publish(saved, &saver->error)) {
		g_prefix_error(&saver->error,
			       "the trace of %s [%s] and those after it are not saved: ",
			       trial->vector->id, trial->profile->name);
		g_hash_table_remove_all(saver->under_way);
		return;
	}
	saver->saved += saved_case_has_trace(saved);
	g_hash_table_remove(saver->under_way, trial);
}

bool trace_saver_end(struct trace_saver *saver, GError **error)
{
	const bool good = saver->saved && !saver->error;

	if (saver->error)
		g_propagate_error(error, saver->error);
	else if (!saver->saved)
		bad_input(error, "nothing to save: no selected case gave a PT or BTS trace");
	else
		fprintf(stderr, "drypmu: saved the traces of %u case%s in %s\n", saver->saved,
			plural(saver->saved), saver->folder);
	g_hash_table_unref(saver->under_way);
	g_free(saver);
	return good;
}
