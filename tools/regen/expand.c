// SPDX-License-Identifier: GPL-2.0-only
/*
 * A family's steps are a function of the capabilities that it asks for. Two parts that give the
 * same answers therefore share a copy, and those answers, as a selector, match no other copy's
 * parts.
 */
#include "tools/regen/expand.h"

#include <inttypes.h>
#include <string.h>

#include "tools/regen/document.h"
#include "tools/regen/error.h"

/* An id spells out at most this many capabilities; beyond that it names a part that has them. */
enum {
	MAX_CAPABILITIES_IN_ID = 2
};

#define CPU_OF_SECOND_TYPE 2

struct expansion {
	const struct unit *unit;
	const struct area *area;
	const struct family *family;
	const GPtrArray *profiles;
	cJSON *cases;
};

static void decode(const struct unit *unit, const struct profile *profile, struct draft *draft)
{
	draft->profile = profile;
	for (unsigned int i = 0; unit->capabilities[i].name; i++) {
		const struct capability *capability = &unit->capabilities[i];
		uint64_t word;

		if (capability->leaf)
			word = profile_cpuid(profile, capability->leaf, capability->reg);
		else if (capability->msr)
			word = profile_msr(profile, capability->msr);
		else if (capability->board)
			word = profile_board(profile, capability->name);
		else
			word = profile_has_erratum(profile, capability->erratum);
		draft->values[i] = bits_get(word, capability->mask);
	}
}

static bool is_flag(const struct capability *capability)
{
	return bits_largest(capability->mask) == 1;
}

static cJSON *json_capability(const struct capability *capability, uint64_t value)
{
	return capability->hex ? json_hex(value) : json_decimal(value);
}

/* Whether the family applies to the part in @draft. */
static bool write_steps(const struct family *family, struct draft *draft)
{
	draft->steps = cJSON_CreateArray();
	for_each_bit(i, family->needs | family->excludes)
		if (!draft->values[i] == !!(family->needs & BIT(i)))
			return false;
	family->write(draft, family->subject);
	return draft->steps->child;
}

/* The capabilities in @which as words for an id, such as "-with-mtc-map-0x249". */
static char *describe(const struct unit *unit, const struct draft *draft, uint64_t which)
{
	GString *text = g_string_new(NULL);

	for_each_bit(i, which) {
		const struct capability *capability = &unit->capabilities[i];
		const uint64_t value = draft->values[i];

		if (is_flag(capability))
			g_string_append_printf(text, "-%s-%s", value ? "with" : "without",
					       capability->label);
		else if (capability->hex)
			g_string_append_printf(text, "-%s-0x%" PRIx64, capability->label, value);
		else
			g_string_append_printf(text, "-%s-%" PRIu64, capability->label, value);
	}
	return g_string_free(text, FALSE);
}

static bool is_first(GHashTable *seen, const struct unit *unit, const struct draft *draft)
{
	g_autofree char *values = describe(unit, draft, draft->asked);

	return g_hash_table_add(seen, g_strdup_printf("%" PRIx64 "%s", draft->asked, values));
}

static void add_unless_empty(cJSON *object, const char *key, cJSON *container)
{
	if (container && container->child)
		cJSON_AddItemToObject(object, key, container);
	else
		cJSON_Delete(container);
}

/* A number that the family needs and did not ask for only has to be non-zero. */
static cJSON *selector(const struct unit *unit, const struct draft *draft,
		       const struct family *family)
{
	cJSON *has = cJSON_CreateArray(), *lacks = cJSON_CreateArray();
	cJSON *where = cJSON_CreateObject(), *cpus = cJSON_CreateObject();

	for_each_bit(i, draft->asked | family->needs | family->excludes) {
		const struct capability *capability = &unit->capabilities[i];

		if (is_flag(capability) || !(draft->asked & BIT(i)))
			cJSON_AddItemToArray(draft->values[i] ? has : lacks,
					     cJSON_CreateString(capability->name));
		else
			cJSON_AddItemToObject(where, capability->name,
					      json_capability(capability, draft->values[i]));
	}
	add_unless_empty(cpus, "has", has);
	add_unless_empty(cpus, "lacks", lacks);
	add_unless_empty(cpus, "where", where);
	return cpus;
}

/* Takes over @cpus, @alter and the steps of @draft. */
static void add_case(const struct expansion *x, const char *suffix, cJSON *cpus, cJSON *alter,
		     struct draft *draft)
{
	g_autofree char *id = g_strdup_printf("%s/%s/%s%s", x->unit->name, x->area->name,
					      x->family->name, suffix);
	g_auto(GStrv) rules = g_strsplit(x->family->rules, " ", -1);
	cJSON *json = cJSON_CreateObject();

	cJSON_AddStringToObject(json, "id", id);
	cJSON_AddStringToObject(json, "about", x->family->about);
	cJSON_AddItemToObject(json, "rules",
			      cJSON_CreateStringArray((const char **)rules, g_strv_length(rules)));
	add_unless_empty(json, "cpus", cpus);
	add_unless_empty(json, "alter", alter);
	if (draft->kernel_feature)
		cJSON_AddItemToObject(json, "needs",
				      cJSON_CreateStringArray(&draft->kernel_feature, 1));
	cJSON_AddItemToObject(json, "steps", g_steal_pointer(&draft->steps));
	cJSON_AddItemToArray(x->cases, json);
}

/* The capabilities that tell a family's copies apart. A flag that it needs is set in them all. */
static uint64_t telling_capabilities(const struct expansion *x, const struct draft *draft)
{
	uint64_t telling = draft->asked;

	for_each_bit(i, x->family->needs)
		if (is_flag(&x->unit->capabilities[i]))
			telling &= ~BIT(i);
	return telling;
}

static void add_profile_case(const struct expansion *x, const struct profile *profile,
			     struct draft *draft)
{
	const uint64_t telling = telling_capabilities(x, draft);
	g_autofree char *suffix = __builtin_popcountll(telling) <= MAX_CAPABILITIES_IN_ID
					  ? describe(x->unit, draft, telling)
					  : g_strconcat("-like-", profile->name, NULL);

	add_case(x, suffix, selector(x->unit, draft, x->family), NULL, draft);
}

static cJSON *named(const char *profile)
{
	cJSON *cpus = cJSON_CreateObject();

	cJSON_AddItemToObject(cpus, "names", cJSON_CreateStringArray(&profile, 1));
	return cpus;
}

/* A selector sees only the first core type, so it has to name the profile. */
static void add_second_type_case(const struct expansion *x, struct draft *draft)
{
	g_autofree char *suffix = g_strconcat("-on-small-", draft->profile->name, NULL);
	cJSON *move = cJSON_CreateObject();

	cJSON_AddItemToObject(move, "cpu", json_decimal(CPU_OF_SECOND_TYPE));
	cJSON_InsertItemInArray(draft->steps, 0, move);
	add_case(x, suffix, named(draft->profile->name), NULL, draft);
}

static void add_variant_case(const struct expansion *x, const struct variant *variant,
			     struct draft *draft)
{
	g_autofree char *suffix = g_strconcat("-if-", variant->suffix, NULL);
	cJSON *alter = cJSON_CreateObject();

	for (size_t i = 0; i < variant->count; i++) {
		const struct capability *capability =
			&x->unit->capabilities[variant->alter[i].capability];

		cJSON_AddItemToObject(alter, capability->name,
				      json_capability(capability, variant->alter[i].value));
	}
	add_case(x, suffix, named(variant->base), alter, draft);
}

static void expand_profiles(const struct expansion *x)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (guint i = 0; i < x->profiles->len; i++) {
		struct draft draft = { 0 };

		decode(x->unit, x->profiles->pdata[i], &draft);
		if (write_steps(x->family, &draft) && is_first(seen, x->unit, &draft))
			add_profile_case(x, x->profiles->pdata[i], &draft);
		cJSON_Delete(draft.steps);
	}
}

static void expand_second_types(const struct expansion *x)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (guint i = 0; i < x->profiles->len; i++) {
		const struct profile *profile = x->profiles->pdata[i];
		struct draft draft = { 0 };

		if (!profile->second_type)
			continue;
		decode(x->unit, profile->second_type, &draft);
		if (write_steps(x->family, &draft) && is_first(seen, x->unit, &draft))
			add_second_type_case(x, &draft);
		cJSON_Delete(draft.steps);
	}
}

static const struct profile *find_profile(const GPtrArray *profiles, const char *name)
{
	for (guint i = 0; i < profiles->len; i++) {
		const struct profile *profile = profiles->pdata[i];

		if (strcmp(profile->name, name) == 0)
			return profile;
	}
	return NULL;
}

/*
 * A variant gets a copy even if a real part gives the same answers. Real parts gain several
 * features at a time, so they cannot show that a rule hangs on the right one.
 */
static bool deserves_copy(const struct expansion *x, const struct variant *variant,
			  const struct draft *draft, GHashTable *seen)
{
	if (x->family->variants)
		return g_strv_contains(x->family->variants, variant->suffix);
	for (size_t i = 0; i < variant->count; i++)
		if (draft->asked & BIT(variant->alter[i].capability))
			return is_first(seen, x->unit, draft);
	return false;
}

static bool has_variant(const struct unit *unit, const char *suffix)
{
	for (const struct variant *variant = unit->variants; variant->suffix; variant++)
		if (strcmp(variant->suffix, suffix) == 0)
			return true;
	return false;
}

static bool expand_variants(const struct expansion *x, GError **error)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (const char *const *suffix = x->family->variants; suffix && *suffix; suffix++)
		g_assert(has_variant(x->unit, *suffix));
	for (const struct variant *variant = x->unit->variants; variant->suffix; variant++) {
		const struct profile *base = find_profile(x->profiles, variant->base);
		struct draft draft = { 0 };

		if (!base)
			return fail(error, "the CPU profile %s is missing; the %s cases alter it",
				    variant->base, x->unit->name);
		decode(x->unit, base, &draft);
		for (size_t i = 0; i < variant->count; i++)
			draft.values[variant->alter[i].capability] = variant->alter[i].value;
		if (write_steps(x->family, &draft) && deserves_copy(x, variant, &draft, seen))
			add_variant_case(x, variant, &draft);
		cJSON_Delete(draft.steps);
	}
	return true;
}

cJSON *expand_area(const struct unit *unit, const struct area *area, const GPtrArray *profiles,
		   GError **error)
{
	g_autoptr(cJSON) cases = cJSON_CreateArray();

	for (struct expansion x = { unit, area, area->families, profiles, cases }; x.family->name;
	     x.family++) {
		expand_profiles(&x);
		if (area->each_core_type)
			expand_second_types(&x);
		if (!expand_variants(&x, error))
			return NULL;
	}
	return g_steal_pointer(&cases);
}
