// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/observe/actions.h"

#include <inttypes.h>
#include <string.h>

#include "conformance/harness/log.h"
#include "conformance/harness/pmu.h"
#include "conformance/protocol/digest.h"

static struct harness *watched;
static struct digest digest;
static bool stopped;
static GHashTable *page_numbers;

static void tell_digest(void)
{
	g_autofree char *text = digest_format(&digest);

	harness_tell(watched, &(struct failed_check){ TAG_DIGEST, .cpu = watched->cpu }, text);
}

void actions_begin(struct harness *harness)
{
	if (harness->kernel && (harness->job->log || harness->job->observation.kind))
		calls_observe(harness);
	if (!harness->job->observation.kind || !harness->kernel)
		return;
	watched = harness;
	page_numbers = g_hash_table_new(NULL, NULL);
	if (harness->job->observation.kind == OBSERVE_DIGEST)
		case_before_end(tell_digest);
}

void actions_complete(void)
{
	digest.complete = true;
}

void actions_stop(void)
{
	stopped = true;
}

static bool is_wanted(const struct observation *observation)
{
	return observation->kind == OBSERVE_ACTIONS && digest.count >= observation->first &&
	       digest.count <= observation->last;
}

static void count(const struct observation *observation, uint64_t hash, bool is_result)
{
	digest_add(&digest, hash, is_result);
	if (observation->kind == OBSERVE_ACTIONS && digest.count > observation->last &&
	    !observation->all_results)
		case_end();
}

void actions_add(struct harness *harness, const char *told, unsigned int cpu, const char *text,
		 const char *subject)
{
	const struct observation *observation = &harness->job->observation;
	const bool is_result = g_str_equal(told, TAG_RESULT);

	if (observation->kind == OBSERVE_TIMELINE) {
		harness_tell(harness, &(struct failed_check){ told, cpu, .reason = subject }, text);
		fill_tell(harness, cpu);
	}
	if (stopped)
		return;
	if (is_wanted(observation) || (is_result && observation->all_results))
		harness_tell(
			harness,
			&(struct failed_check){ is_wanted(observation) ? told : TAG_OTHER_RESULT,
						cpu, .reason = subject },
			text);
	count(observation, digest_hash(0, text, strlen(text)), is_result);
}

/* Numbers the pages of RAM that registers point to, in the order they come up; else 0. */
static unsigned int page_number(const struct sim_memory *memory, const struct sim_access *access)
{
	void *page = (void *)(uintptr_t)(access->value / SIM_PAGE_SIZE);
	bool is_address = false;

	for_each_pmu(pmu)
		is_address |= pmu->tracing && pmu->tracing->address_register == access->msr;
	if (!is_address || (access->value - memory->base >= SIM_RAM_SIZE &&
			    access->value - memory->linear_base >= SIM_RAM_SIZE))
		return 0;
	if (!g_hash_table_contains(page_numbers, page))
		g_hash_table_insert(page_numbers, page,
				    GUINT_TO_POINTER(g_hash_table_size(page_numbers) + 1));
	return GPOINTER_TO_UINT(g_hash_table_lookup(page_numbers, page));
}

static void tell_access(struct harness *harness, const struct sim_event *event, unsigned int page)
{
	g_autofree char *place =
		g_strdup_printf("page#%u+%#" PRIx64, page, event->access.value % SIM_PAGE_SIZE);
	g_autofree char *text =
		page ? log_describe_access_of(event, place) : log_describe_access(event);

	harness_tell(harness, &(struct failed_check){ TAG_ACCESS, .cpu = event->cpu->number },
		     text);
}

/* There are millions, so they are put into words only when wanted. */
static void see_access(struct harness *harness, const struct sim_event *event)
{
	const struct sim_access *access = &event->access;
	const unsigned int page = page_number(&harness->machine.memory, access);
	const uint64_t facts[] = {
		event->kind | !!access->fault << 4 | event->cpu->number << 5 | page << 8 |
			(uint64_t)access->msr << 32,
		page ? access->value % SIM_PAGE_SIZE : access->value,
	};

	if (is_wanted(&harness->job->observation))
		tell_access(harness, event, page);
	count(&harness->job->observation, digest_hash(0, facts, sizeof(facts)), false);
}

void actions_see_hardware(struct harness *harness, const struct sim_event *event)
{
	if (!watched || event->kind == SIM_RETIRE || event->kind == SIM_INSTRUCTION)
		return;
	if (harness->job->observation.kind == OBSERVE_TIMELINE) {
		if (event->kind == SIM_OUTPUT)
			fill_see_output(harness, event);
		else
			fill_tell(harness, event->cpu->number);
	} else if (!stopped && (event->kind == SIM_READ || event->kind == SIM_WRITE)) {
		see_access(harness, event);
	}
}
