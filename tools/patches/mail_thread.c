// SPDX-License-Identifier: GPL-2.0-only
#include "tools/patches/mail_thread.h"

#include <string.h>

#include "tools/patches/overlap.h"
#include "tools/patches/series_patch.h"

/* A posting is one version of one series: an array of patches, by their numbers. */

#define add_note(notes, ...) g_ptr_array_add(notes, g_strdup_printf(__VA_ARGS__))

static const struct series_patch *first_of(const GPtrArray *posting)
{
	return posting->pdata[0];
}

static struct series_patch **find_number(const GPtrArray *posting, unsigned int number)
{
	for (unsigned int i = 0; i < posting->len; i++) {
		struct series_patch **patch = (struct series_patch **)&posting->pdata[i];

		if ((*patch)->number == number)
			return patch;
	}
	return NULL;
}

static int by_number(const void *a, const void *b)
{
	return (int)(*(struct series_patch *const *)a)->number -
	       (int)(*(struct series_patch *const *)b)->number;
}

static void insert(GPtrArray *posting, struct series_patch *patch)
{
	g_ptr_array_add(posting, patch);
	g_ptr_array_sort(posting, by_number);
}

static bool fits(const GPtrArray *posting, const struct series_patch *patch)
{
	const struct series_patch *first = first_of(posting);

	return patch->is_mail && first->is_mail && first->version == patch->version &&
	       first->total == patch->total;
}

/* A mail that came twice, or was sent again with a correction. */
static bool replace_earlier_copy(GPtrArray *postings, struct series_patch *patch, GPtrArray *notes)
{
	for (unsigned int i = 0; i < postings->len; i++) {
		struct series_patch **earlier = find_number(postings->pdata[i], patch->number);
		bool same;

		if (!fits(postings->pdata[i], patch) || !earlier ||
		    !g_str_equal((*earlier)->subject, patch->subject))
			continue;
		same = g_string_equal((*earlier)->diff, patch->diff);
		/* Commits without numbers may well share a title. */
		if (!same && patch->total == 1 && !strstr(patch->name, "RESEND"))
			continue;
		if (patch->damage) {
			add_note(notes, "left out a damaged copy of %s", patch->name);
			return true;
		}
		add_note(notes, "left out %s of %s", same ? "a second copy" : "an earlier copy",
			 patch->name);
		*earlier = patch;
		return true;
	}
	return false;
}

static void add_to_postings(GPtrArray *postings, struct series_patch *patch, GPtrArray *notes)
{
	GPtrArray *posting = NULL;

	if (replace_earlier_copy(postings, patch, notes))
		return;
	for (unsigned int i = 0; i < postings->len; i++)
		if (fits(postings->pdata[i], patch) &&
		    !find_number(postings->pdata[i], patch->number))
			posting = postings->pdata[i];
	if (!posting) {
		posting = g_ptr_array_new();
		g_ptr_array_add(postings, posting);
	}
	insert(posting, patch);
}

/*
 * Is @newer another version of @older? Titles change between versions. But files that the user
 * names separately may be unrelated, and so may two patches by one author to one file.
 */
static bool same_work(const struct series_patch *newer, const struct series_patch *older)
{
	const bool same_author = !g_strcmp0(newer->author, older->author);

	if (g_str_equal(newer->subject, older->subject))
		return same_author || overlap_in_a_file(older->diff, newer->diff);
	if (!same_author || !newer->mailbox || g_strcmp0(newer->mailbox, older->mailbox) != 0)
		return false;
	if (older->id && !g_strcmp0(newer->parent_id, older->id))
		return overlap_in_a_file(older->diff, newer->diff);
	return overlap_in_a_change(older->diff, newer->diff);
}

static bool supersedes(const GPtrArray *newer, const GPtrArray *older)
{
	if (first_of(newer)->version <= first_of(older)->version || !first_of(older)->is_mail)
		return false;
	for (unsigned int i = 0; i < newer->len; i++)
		for (unsigned int j = 0; j < older->len; j++)
			if (same_work(newer->pdata[i], older->pdata[j]))
				return true;
	return false;
}

static GPtrArray *find_successor(const GPtrArray *postings, const GPtrArray *older)
{
	GPtrArray *newest = NULL;

	for (unsigned int i = 0; i < postings->len; i++) {
		GPtrArray *posting = postings->pdata[i];

		if (supersedes(posting, older) &&
		    (!newest || first_of(posting)->version > first_of(newest)->version))
			newest = posting;
	}
	return newest;
}

static int newest_first(const void *a, const void *b)
{
	return (int)first_of(*(GPtrArray *const *)b)->version -
	       (int)first_of(*(GPtrArray *const *)a)->version;
}

static bool has_title(const GPtrArray *posting, const char *title)
{
	for (unsigned int i = 0; i < posting->len; i++)
		if (g_str_equal(((const struct series_patch *)posting->pdata[i])->subject, title))
			return true;
	return false;
}

/* People send "v2 2/3" alone when the other two have not changed. */
static void retire(const GPtrArray *older, GPtrArray *newer, GPtrArray *borrowed, GPtrArray *notes)
{
	unsigned int version = first_of(newer)->version;

	for (unsigned int i = 0; i < older->len; i++) {
		struct series_patch *patch = older->pdata[i];

		if (patch->total == first_of(newer)->total && !find_number(newer, patch->number) &&
		    !find_number(borrowed, patch->number) && !has_title(newer, patch->subject)) {
			add_note(notes, "took %s, since v%u has no %u/%u", patch->name, version,
				 patch->number, patch->total);
			g_ptr_array_add(borrowed, patch);
		} else {
			add_note(notes, "left out %s, since there is a v%u", patch->name, version);
		}
	}
}

static void note_gaps(const GPtrArray *posting, GPtrArray *notes)
{
	g_autoptr(GString) missing = g_string_new(NULL);
	unsigned int total = first_of(posting)->total;

	for (unsigned int number = 1; number <= total; number++) {
		unsigned int start = number;

		if (find_number(posting, number))
			continue;
		while (number < total && !find_number(posting, number + 1))
			number++;
		g_string_append_printf(missing, "%s%u/%u", missing->len ? ", " : "", start, total);
		if (number > start)
			g_string_append_printf(missing, " to %u/%u", number, total);
	}
	if (missing->len)
		add_note(notes, "the series is not complete: it lacks %s", missing->str);
}

static void take_posting(GPtrArray *picked, GPtrArray *posting, const GPtrArray *by_age,
			 GPtrArray *notes)
{
	g_autoptr(GPtrArray) whole = g_ptr_array_new();

	for (unsigned int i = 0; i < by_age->len; i++) {
		GPtrArray *successor = find_successor(by_age, by_age->pdata[i]);

		while (successor && find_successor(by_age, successor))
			successor = find_successor(by_age, successor);
		if (successor == posting)
			retire(by_age->pdata[i], posting, whole, notes);
	}
	g_ptr_array_extend(whole, posting, NULL, NULL);
	g_ptr_array_sort(whole, by_number);
	note_gaps(whole, notes);
	g_ptr_array_extend(picked, whole, NULL, NULL);
}

static bool is_cover(const struct series_patch *patch)
{
	return patch->number == 0;
}

static bool is_posted_patch(const struct series_patch *patch)
{
	/* If a numbered patch has no diff, it shows as missing. */
	return series_patch_has_diff(patch) && !patch->is_reply && !is_cover(patch);
}

static bool has_original(const GPtrArray *patches)
{
	for (unsigned int i = 0; i < patches->len; i++) {
		const struct series_patch *patch = patches->pdata[i];

		if (is_posted_patch(patch) && !patch->is_notice)
			return true;
	}
	return false;
}

/* A reply with a diff is used if it is the only mail that was given. */
static bool is_lone_reply(const struct series_patch *patch, const GPtrArray *patches)
{
	for (unsigned int i = 0; patch->is_reply && i < patches->len; i++) {
		const struct series_patch *other = patches->pdata[i];

		if (other != patch && (other->is_mail || series_patch_has_diff(other)))
			return false;
	}
	return patch->is_reply && series_patch_has_diff(patch);
}

static void note_other(const struct series_patch *patch, GPtrArray *notes)
{
	if (patch->is_reply)
		add_note(notes, "left out the reply %s%s%s%s", patch->name,
			 patch->author ? " from " : "", patch->author ? patch->author : "",
			 series_patch_has_diff(patch) ? ", which has a diff of its own" : "");
	else if (is_cover(patch))
		add_note(notes, "left out the cover letter %s", patch->name);
	else if (patch->is_notice)
		add_note(notes, "left out tip-bot's notice %s", patch->name);
	else
		add_note(notes, "left out %s, which has no diff", patch->name);
}

GPtrArray *mail_thread_pick(const GPtrArray *patches, GPtrArray *notes)
{
	g_autoptr(GPtrArray) postings =
		g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
	g_autoptr(GPtrArray) by_age = g_ptr_array_new();
	GPtrArray *picked = g_ptr_array_new();

	for (unsigned int i = 0; i < patches->len; i++) {
		const struct series_patch *patch = patches->pdata[i];

		if (is_lone_reply(patch, patches))
			g_ptr_array_add(picked, patches->pdata[i]);
		else if (is_posted_patch(patch) && !(patch->is_notice && has_original(patches)))
			add_to_postings(postings, patches->pdata[i], notes);
		else
			note_other(patches->pdata[i], notes);
	}

	g_ptr_array_extend(by_age, postings, NULL, NULL);
	g_ptr_array_sort(by_age, newest_first);
	for (unsigned int i = 0; i < postings->len; i++)
		if (!find_successor(postings, postings->pdata[i]))
			take_posting(picked, postings->pdata[i], by_age, notes);
	return picked;
}
