// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/results.h"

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

struct results *results_new(void)
{
	struct results *results = g_new0(struct results, 1);

	results->entries = g_ptr_array_new_with_free_func(free_entry);
	results->by_cause = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	return results;
}

void results_free(struct results *results)
{
	g_hash_table_unref(results->by_cause);
	g_ptr_array_unref(results->entries);
	g_free(results);
}

static void enter(struct results *results, const char *cause, struct entry entry)
{
	struct entry *kept = g_memdup2(&entry, sizeof(entry));

	g_ptr_array_add(results->entries, kept);
	g_hash_table_insert(results->by_cause, g_strdup(cause), kept);
}

enum entry_kind results_kind_of(const struct failure *failure, const struct finding *after)
{
	if (after)
		return ENTRY_AFTER_KNOWN;
	return failure->message.kind == MESSAGE_ERROR ? ENTRY_ERROR : ENTRY_FAILURE;
}

unsigned int results_total(const struct results *results, enum entry_kind kind)
{
	unsigned int total = 0;

	for (guint i = 0; i < results->entries->len; i++)
		total += ((const struct entry *)results->entries->pdata[i])->kind == kind;
	return total;
}

static void count_finding(struct results *results, const struct finding *finding)
{
	struct entry *entry = g_hash_table_lookup(results->by_cause, finding->id);

	if (entry)
		entry->count++;
	else
		enter(results, finding->id,
		      (struct entry){ ENTRY_KNOWN, g_strdup(finding->id), NULL, 1 });
}

bool results_count(struct results *results, const struct first_failure *first)
{
	g_autofree char *cause = NULL;
	struct entry *entry;
	enum entry_kind kind;

	results->cases++;
	if (first->finding)
		count_finding(results, first->finding);
	if (!first->failure)
		return true;
	cause = cause_of(first->failure);
	entry = g_hash_table_lookup(results->by_cause, cause);
	kind = results_kind_of(first->failure, first->finding);
	/* What seemed to need a known finding may turn out to come alone too. */
	if (entry && (entry->kind != ENTRY_AFTER_KNOWN || kind == ENTRY_AFTER_KNOWN))
		entry->count++;
	else if (results_total(results, kind) >= MAX_CAUSES)
		results->unlisted[kind]++;
	else
		return false;
	return true;
}

void results_add(struct results *results, const struct failure *failure,
		 const struct finding *after, const char *path)
{
	g_autofree char *cause = cause_of(failure);
	char *text = after ? g_strdup_printf("after %s: %s", after->id, failure->message.text)
			   : g_strdup(failure->message.text);

	enter(results, cause,
	      (struct entry){ results_kind_of(failure, after), g_strdup(path), text, 1 });
}

static void print_kind(const struct results *results, enum entry_kind kind, const char *heading)
{
	if (!results_total(results, kind))
		return;
	printf("%s, with the number of cases:\n", heading);
	for (guint i = 0; i < results->entries->len; i++) {
		const struct entry *entry = results->entries->pdata[i];

		if (entry->kind != kind)
			continue;
		printf("%7" PRIu64 "  %s\n", entry->count, entry->name);
		if (entry->text)
			printf("%9s  %s\n", "", entry->text);
	}
	if (results->unlisted[kind])
		printf("%7" PRIu64 "  of causes beyond the first %u\n", results->unlisted[kind],
		       MAX_CAUSES);
	putchar('\n');
}

enum exit_status results_print(const struct results *results)
{
	const unsigned int failures = results_total(results, ENTRY_FAILURE);
	const unsigned int errors = results_total(results, ENTRY_ERROR);

	print_kind(results, ENTRY_KNOWN, "Known findings");
	print_kind(results, ENTRY_AFTER_KNOWN, "Seen only after a known finding");
	print_kind(results, ENTRY_ERROR, "Errors of the harness");
	print_kind(results, ENTRY_FAILURE, "New failures");
	printf("%" PRIu64 " cases, %u edges: %u new, %u known, %u errors\n", results->cases,
	       results->edges, failures, results_total(results, ENTRY_KNOWN), errors);
	if (failures)
		return STATUS_FAILURE;
	return errors ? STATUS_CANNOT_JUDGE : STATUS_GOOD;
}
