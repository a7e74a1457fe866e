// SPDX-License-Identifier: GPL-2.0-only
#include "tools/trials/saving.h"

#include <stdio.h>

#include "tools/trials/saved_case.h"
#include "tools/util/error.h"
#include "tools/util/text.h"

struct saving {
	const char *folder;
	uint64_t seed;
	GHashTable *under_way; /* struct trial to struct saved_case */
	unsigned int saved;
	GError *error;
};

struct saving *saving_new(const char *folder, uint64_t seed)
{
	struct saving *saving = g_new0(struct saving, 1);

	saving->folder = folder;
	saving->seed = seed;
	saving->under_way =
		g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)saved_case_free);
	return saving;
}

static struct saved_case *case_of(struct saving *saving, const struct trial *trial)
{
	struct saved_case *saved = g_hash_table_lookup(saving->under_way, trial);

	if (!saved) {
		saved = saved_case_new(saving->folder, trial, saving->seed);
		g_hash_table_insert(saving->under_way, (void *)trial, saved);
	}
	return saved;
}

static void give_up(struct saving *saving, const struct trial *trial)
{
	g_prefix_error(&saving->error,
		       "the trace of %s [%s] and those after it are not saved: ", trial->vector->id,
		       trial->profile->name);
	g_hash_table_remove_all(saving->under_way);
}

void saving_take_message(struct saving *saving, const struct trial *trial,
			 const struct message *message)
{
	if (!saving->error)
		saved_case_take(case_of(saving, trial), message);
}

void saving_end_trial(struct saving *saving, const struct trial *trial)
{
	struct saved_case *saved;

	if (saving->error)
		return;
	saved = case_of(saving, trial);
	if (!saved_case_publish(saved, &saving->error)) {
		give_up(saving, trial);
		return;
	}
	saving->saved += saved_case_has_trace(saved);
	g_hash_table_remove(saving->under_way, trial);
}

bool saving_end(struct saving *saving, GError **error)
{
	const bool good = saving->saved && !saving->error;

	if (saving->error)
		g_propagate_error(error, saving->error);
	else if (!saving->saved)
		bad_input(error, "nothing to save: no selected case gave a PT or BTS trace");
	else
		fprintf(stderr, "drypmu: saved the traces of %u case%s in %s\n", saving->saved,
			plural(saving->saved), saving->folder);
	g_hash_table_unref(saving->under_way);
	g_free(saving);
	return good;
}
