// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/tally.h"

#include <inttypes.h>
#include <stdio.h>

/* Of each kind. A patched runner can make up causes without end. */
#define MAX_CAUSES 500

static void free_entry(void *data)
{
	struct entry *entry = data;

	g_free(entry->name);
	g_free(entry->text);
	g_free(entry);
}

struct tally *tally_new(void)
{
	struct tally *tally = g_new0(struct tally, 1);

	tally->entries = g_ptr_array_new_with_free_func(free_entry);
	tally->by_cause = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	return tally;
}

void tally_free(struct tally *tally)
{
	g_hash_table_unref(tally->by_cause);
	g_ptr_array_unref(tally->entries);
	g_free(tally);
}

static void enter(struct tally *tally, const char *cause, struct entry entry)
{
	struct entry *kept = g_memdup2(&entry, sizeof(entry));

	g_ptr_array_add(tally->entries, kept);
	g_hash_table_insert(tally->by_cause, g_strdup(cause), kept);
}

enum entry_kind tally_kind_of(const struct failure *failure, const struct finding *after)
{
	if (after)
		return ENTRY_AFTER_KNOWN;
	return failure->message.kind == MESSAGE_ERROR ? ENTRY_ERROR : ENTRY_FAILURE;
}

unsigned int tally_total(const struct tally *tally, enum entry_kind kind)
{
	unsigned int total = 0;

	for (guint i = 0; i < tally->entries->len; i++)
		total += ((const struct entry *)tally->entries->pdata[i])->kind == kind;
	return total;
}

static void count_finding(struct tally *tally, const struct finding *finding)
{
	struct entry *entry = g_hash_table_lookup(tally->by_cause, finding->id);

	if (entry)
		entry->count++;
	else
		enter(tally, finding->id,
		      (struct entry){ ENTRY_KNOWN, g_strdup(finding->id), NULL, 1 });
}

bool tally_count(struct tally *tally, const struct first_failure *first)
{
	g_autofree char *cause = NULL;
	struct entry *entry;
	enum entry_kind kind;

	tally->cases++;
	if (first->finding)
		count_finding(tally, first->finding);
	if (!first->failure)
		return true;
	cause = cause_of(first->failure);
	entry = g_hash_table_lookup(tally->by_cause, cause);
	kind = tally_kind_of(first->failure, first->finding);
	/* What seemed to need a known finding may turn out to come alone too. */
	if (entry && (entry->kind != ENTRY_AFTER_KNOWN || kind == ENTRY_AFTER_KNOWN))
		entry->count++;
	else if (tally_total(tally, kind) >= MAX_CAUSES)
		tally->unlisted[kind]++;
	else
		return false;
	return true;
}

void tally_add(struct tally *tally, const struct failure *failure, const struct finding *after,
	       const char *path)
{
	g_autofree char *cause = cause_of(failure);
	char *text = after ? g_strdup_printf("after %s: %s", after->id, failure->message.text)
			   : g_strdup(failure->message.text);

	enter(tally, cause,
	      (struct entry){ tally_kind_of(failure, after), g_strdup(path), text, 1 });
}

static void print_kind(const struct tally *tally, enum entry_kind kind, const char *heading)
{
	if (!tally_total(tally, kind))
		return;
	printf("%s, with the number of cases:\n", heading);
	for (guint i = 0; i < tally->entries->len; i++) {
		const struct entry *entry = tally->entries->pdata[i];

		if (entry->kind != kind)
			continue;
		printf("%7" PRIu64 "  %s\n", entry->count, entry->name);
		if (entry->text)
			printf("%9s  %s\n", "", entry->text);
	}
	if (tally->unlisted[kind])
		printf("%7" PRIu64 "  of causes beyond the first %u\n", tally->unlisted[kind],
		       MAX_CAUSES);
	putchar('\n');
}

enum exit_status tally_print(const struct tally *tally)
{
	const unsigned int failures = tally_total(tally, ENTRY_FAILURE);
	const unsigned int errors = tally_total(tally, ENTRY_ERROR);

	print_kind(tally, ENTRY_KNOWN, "Known findings");
	print_kind(tally, ENTRY_AFTER_KNOWN, "Seen only after a known finding");
	print_kind(tally, ENTRY_ERROR, "Errors of the harness");
	print_kind(tally, ENTRY_FAILURE, "New failures");
	printf("%" PRIu64 " cases, %u edges: %u new, %u known, %u errors\n", tally->cases,
	       tally->edges, failures, tally_total(tally, ENTRY_KNOWN), errors);
	if (failures)
		return STATUS_FAILURE;
	return errors ? STATUS_CANNOT_JUDGE : STATUS_GOOD;
}
