// SPDX-License-Identifier: GPL-2.0-only
/* Random steps on the buffers of an open event. */
#include "tools/explore/choice.h"

/* How often to look for an event that a call can succeed on. */
#define TRIES 4

static cJSON *drain(struct generator *generator)
{
	return json_make("{'drain': '%s'}", choose_event(generator)->name);
}

static cJSON *pause_output(struct generator *generator)
{
	const struct open_event *event = choose_event(generator);

	return make_call(event, "pause_output", cJSON_CreateBool(dice_one_in(generator->dice, 2)));
}

static const struct open_event *choose_unmapped(struct generator *generator)
{
	const struct open_event *event = choose_event(generator);

	for (unsigned int i = 0; i < TRIES && event->record_pages; i++)
		event = choose_event(generator);
	return event;
}

/* One in @partial is about only the last pages of its area. */
static cJSON *on_area(struct generator *generator, const char *verb, unsigned int partial)
{
	const struct open_event *event = choose_event(generator);
	const bool is_aux = event->tracing && !dice_one_in(generator->dice, 4);
	const unsigned int pages = is_aux ? event->aux_pages : event->record_pages;
	cJSON *step = json_make("{'%s': '%s'}", verb, event->name);

	if (!is_aux)
		json_put(step, "area", "'records'");
	if (pages > 1 && dice_one_in(generator->dice, partial))
		json_put(step, "from_page", "%u",
			 dry_random_between(generator->dice, 1, pages - 1));
	json_put(step, "expect", "'any'");
	return step;
}

static cJSON *unmap(struct generator *generator)
{
	if (dice_one_in(generator->dice, 6))
		return json_make("{'unmap': '%s', 'area': 'second'}",
				 choose_event(generator)->name);
	return on_area(generator, "unmap", 4);
}

static cJSON *move_mapping(struct generator *generator)
{
	return on_area(generator, "mremap", 3);
}

static cJSON *remap(struct generator *generator)
{
	const struct open_event *event = choose_unmapped(generator);
	uint64_t *dice = generator->dice;
	cJSON *step;

	if (event->record_pages && (event->aux_pages || !event->tracing))
		return NULL;
	step = json_make("{'remap': '%s'}", event->name);
	if (!event->record_pages)
		json_put(step, "data_pages", "%u",
			 event->is_plain ? draft_data_pages(dice) : 8 * STATE_ROOMY_PAGES);
	if (event->tracing)
		json_put(step, "aux_pages", "%u", 1U << dice_below(dice, 4));
	json_put(step, "expect", "'any'");
	return step;
}

/* Mostly of an area as it is mapped already, since perf refuses any other size. */
static cJSON *map_again(struct generator *generator)
{
	const struct open_event *event = choose_event(generator);
	uint64_t *dice = generator->dice;
	const bool is_aux = event->tracing && !dice_one_in(dice, 3);
	unsigned int pages = is_aux ? event->aux_pages : event->record_pages;
	cJSON *step;

	if (!pages || dice_one_in(dice, 5))
		pages = (1U << dice_below(dice, 4)) + !is_aux;
	step = make_call(event, "mmap",
			 json_make("{'from_page': %u, 'pages': %u}",
				   is_aux ? event->record_pages ?: 1 + STATE_ROOMY_PAGES : 0,
				   pages));
	generate_flag(generator, step->child, "private", 16);
	generate_flag(generator, step->child, "store", 8);
	generate_flag(generator, step, "keep", 2);
	if (dice_one_in(dice, 3))
		json_put(step, "by", "'%s'", generate_task(generator)->name);
	return step;
}

static cJSON *set_output(struct generator *generator)
{
	const struct open_event *event = choose_unmapped(generator);
	const struct open_event *owner = choose_event(generator);

	if (event->record_pages && !dice_one_in(generator->dice, 8))
		return NULL;
	if (dice_one_in(generator->dice, 4))
		return make_call(event, "unset_output", cJSON_CreateTrue());
	for (unsigned int i = 0; i < TRIES && (!owner->record_pages || owner->cpu != event->cpu);
	     i++)
		owner = choose_event(generator);
	return make_call(event, "set_output", cJSON_CreateString(owner->name));
}

const struct choice buffer_choices[] = {
	{ drain, 6, 6, ANYWHERE },
	{ pause_output, 2, 3, IN_SWEEP },
	{ unmap, 3, 4, IN_SWEEP | IN_DISTURBANCE },
	{ move_mapping, 1, 2, 0 },
	{ remap, 4, 6, IN_FAILING_ALLOCATION | IN_SWEEP },
	{ map_again, 3, 4, ANYWHERE | IN_FAILING_ALLOCATION },
	{ set_output, 4, 12, IN_REPEAT | IN_SWEEP },
	{ 0 },
};
