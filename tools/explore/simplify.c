// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/simplify.h"

#include "conformance/generate/draft.h"
#include "conformance/suite/explanation.h"
#include "tools/explore/case_state.h"

#define STEPS_AT_ONCE 4

/* One value of a generated case. */
struct spot {
	struct generated_case *generated_case;
	cJSON *parent, *value;
	unsigned int index; /* within @parent */
};

static bool is_step(const struct spot *spot)
{
	return g_strcmp0(spot->parent->string, "steps") == 0;
}

static void drop(const struct spot *spot, cJSON *value)
{
	cJSON_Delete(cJSON_DetachItemViaPointer(spot->parent, value));
}

static bool drop_several_steps(const struct spot *spot)
{
	if (!is_step(spot) || spot->index % STEPS_AT_ONCE != 1 || !spot->value->next)
		return false;
	for (unsigned int i = 1; i < STEPS_AT_ONCE && spot->value->next; i++)
		drop(spot, spot->value->next);
	drop(spot, spot->value);
	return true;
}

static bool drop_step(const struct spot *spot)
{
	if (!is_step(spot))
		return false;
	drop(spot, spot->value);
	return true;
}

/* Leaves the inner steps, and those of a disturbance after them. */
static bool unwrap_step(const struct spot *spot)
{
	cJSON *const lists[] = { (cJSON *)json_get(spot->value, "steps"),
				 (cJSON *)json_get(spot->value, "sweep") };
	int at = (int)spot->index;

	if (!is_step(spot) || !lists[0])
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
		while (lists[i] && lists[i]->child)
			cJSON_InsertItemInArray(spot->parent, ++at,
						cJSON_DetachItemFromArray(lists[i], 0));
	drop(spot, spot->value);
	return true;
}

/* Without its point, a sweep would try them all. */
static bool drop_detail(const struct spot *spot)
{
	static const char *const needed[] = { "steps", "as", "event", "point", NULL };
	const char *key = spot->value->string;
	const bool is_verb = key && !spot->index && !spot->parent->string &&
			     spot->parent != spot->generated_case->json;

	if (is_step(spot) || is_verb || (key && g_strv_contains(needed, key)))
		return false;
	drop(spot, spot->value);
	return true;
}

static bool drop_term(const struct spot *spot, unsigned int nth)
{
	g_auto(GStrv) parts = NULL;
	g_autoptr(GString) event = NULL;
	g_auto(GStrv) terms = NULL;
	const struct pmu *pmu;

	if (g_strcmp0(spot->value->string, "open") != 0)
		return false;
	pmu = pmu_of_event(spot->value->valuestring, NULL);
	if (!pmu || !pmu->hints->terms_are_options)
		return false;
	parts = g_strsplit(spot->value->valuestring, "/", 3);
	terms = g_strsplit(parts[1], ",", 0);
	if (nth >= g_strv_length(terms))
		return false;
	event = g_string_new(NULL);
	for (unsigned int i = 0; terms[i]; i++)
		if (i != nth)
			g_string_append_printf(event, "%s%s", event->len ? "," : "", terms[i]);
	g_string_prepend(g_string_prepend_c(event, '/'), parts[0]);
	g_string_append_printf(event, "/%s", parts[2]);
	return cJSON_SetValuestring(spot->value, event->str);
}

/* To about half, and then to a round number. */
static bool lessen(const struct spot *spot)
{
	int amount = spot->value->valueint / 2, unit = 1;

	if (!json_is_amount(spot->value) || !amount)
		return false;
	while (amount / unit >= 10)
		unit *= 10;
	cJSON_SetNumberValue(spot->value, amount - amount % unit);
	return true;
}

/* The size stays a multiple of eight, as perf wants. */
static bool halve_stack(const struct spot *spot)
{
	const int size = spot->value->valueint / 16 * 8;

	if (g_strcmp0(spot->value->string, "sample_stack_user") != 0 || !size)
		return false;
	cJSON_SetNumberValue(spot->value, size);
	return true;
}

/* For the keys that cannot be dropped, or that mean something else by default. */
static bool use_plainest_value(const struct spot *spot)
{
	static const struct {
		const char *key, *json;
	} plainest[] = {
		{ "fault", "'minor'" },	     { "map", "'anonymous'" },	  { "rename", "'x'" },
		{ "records", "'manual'" },   { "data_pages", "1" },	  { "from_page", "1" },
		{ "refresh", "1" },	     { "sig_data", "1" },	  { "wakeup_events", "1" },
		{ "wakeup_watermark", "1" }, { "sample_max_stack", "1" }, { "memlock_kb", "0" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(plainest); i++) {
		cJSON *value;

		if (g_strcmp0(spot->value->string, plainest[i].key) != 0)
			continue;
		value = json_make("%s", plainest[i].json);
		if (!cJSON_Compare(value, spot->value, true))
			return cJSON_ReplaceItemInObject(spot->parent, plainest[i].key, value);
		cJSON_Delete(value);
	}
	return false;
}

/* Of a generic event, as in "task-clock:u". */
static bool drop_modifiers(const struct spot *spot)
{
	char *colon = g_strcmp0(spot->value->string, "open") == 0
			      ? strchr(spot->value->valuestring, ':')
			      : NULL;

	if (colon)
		*colon = '\0';
	return colon;
}

static bool use_default_seed(const struct spot *spot)
{
	if (spot->generated_case->seed == DEFAULT_SEED ||
	    spot->value != spot->generated_case->json->child)
		return false;
	spot->generated_case->seed = DEFAULT_SEED;
	return true;
}

static bool (*const edits[])(const struct spot *spot) = {
	use_default_seed, drop_several_steps, drop_step,	  unwrap_step,	  drop_detail,
	lessen,		  halve_stack,	      use_plainest_value, drop_modifiers,
};
/* The kinds beyond those drop the first term of an event, the second, and so on. */
#define MAX_TERMS 12

static bool find_spot(struct spot *spot, cJSON *parent, unsigned int *place)
{
	unsigned int index = 0;

	for (cJSON *value = parent->child; value; value = value->next, index++) {
		if (!(*place)--) {
			*spot = (struct spot){ spot->generated_case, parent, value, index };
			return true;
		}
		if (find_spot(spot, value, place))
			return true;
	}
	return false;
}

static bool edit(const struct spot *spot, unsigned int kind)
{
	return kind < G_N_ELEMENTS(edits) ? edits[kind](spot)
					  : drop_term(spot, kind - G_N_ELEMENTS(edits));
}

struct generated_case *simplify(const struct generated_case *generated_case,
				struct simplification *next)
{
	struct spot spot = { .generated_case = generated_case_copy(generated_case) };

	while (next->kind < G_N_ELEMENTS(edits) + MAX_TERMS) {
		unsigned int place = next->place;

		if (!find_spot(&spot, spot.generated_case->json, &place)) {
			*next = (struct simplification){ next->kind + 1, 0 };
			continue;
		}
		if (edit(&spot, next->kind)) {
			if (generated_case_has_shape(spot.generated_case) &&
			    state_prune(spot.generated_case))
				return spot.generated_case;
			generated_case_free(spot.generated_case);
			spot.generated_case = generated_case_copy(generated_case);
		}
		next->place++;
	}
	generated_case_free(spot.generated_case);
	return NULL;
}
