// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/assumed.h"

#include "tools/regen/bits.h"
#include "tools/regen/document.h"
#include "tools/regen/draft.h"

#define GENU 0x756e6547
#define AUTH 0x68747541

static const char *const register_names[] = { "eax", "ebx", "ecx", "edx" };

static bool is_absent_or(const cJSON *entry, const char *key, uint64_t value)
{
	return !member(entry, key) || number_or_zero(member(entry, key)) == value;
}

/* Each of @models is a number or a range. */
static bool lists_model(const cJSON *models, uint64_t model)
{
	const cJSON *item;

	cJSON_ArrayForEach(item, models) {
		const cJSON *first = item->child ? item->child : item;
		const cJSON *last = item->child ? item->child->next : item;

		if (model >= number_or_zero(first) && model <= number_or_zero(last))
			return true;
	}
	return !models;
}

static bool applies(const cJSON *entry, const struct profile *profile)
{
	const uint64_t signature = profile_cpuid(profile, "0x1", EAX);
	const uint64_t family =
		bits_get(signature, BITS(11, 8)) + bits_get(signature, BITS(27, 20));
	const uint64_t model =
		bits_get(signature, BITS(19, 16)) << 4 | bits_get(signature, BITS(7, 4));
	const char *vendor = text_of(entry, "vendor");

	if (vendor &&
	    profile_cpuid(profile, "0x0", EBX) != (g_str_equal(vendor, "amd") ? AUTH : GENU))
		return false;
	return is_absent_or(entry, "family", family) &&
	       is_absent_or(entry, "hybrid_type", profile_cpuid(profile, "0x1a", EAX) >> 24) &&
	       lists_model(member(entry, "models"), model);
}

/* The MSR or the leaf that @entry is about, or NULL if the profile lacks it. */
static cJSON *subject_in(const cJSON *json, const cJSON *entry)
{
	const char *msr = text_of(entry, "msr");

	return cJSON_GetObjectItemCaseSensitive(member(json, msr ? "msrs" : "cpuid"),
						msr ? msr : text_of(entry, "cpuid"));
}

static cJSON *changed(const cJSON *old, const cJSON *entry)
{
	const cJSON *value = member(entry, "value");

	return json_hex(
		(number_or_zero(value ? value : old) & ~number_or_zero(member(entry, "clear"))) |
		number_or_zero(member(entry, "set")));
}

static cJSON *object_in(cJSON *json, const char *key)
{
	cJSON *object = cJSON_GetObjectItemCaseSensitive(json, key);

	return object ? object : cJSON_AddObjectToObject(json, key);
}

static void change_msr(cJSON *json, const cJSON *entry)
{
	cJSON *value = changed(subject_in(json, entry), entry), *msrs = object_in(json, "msrs");

	cJSON_DeleteItemFromObjectCaseSensitive(msrs, text_of(entry, "msr"));
	cJSON_AddItemToObject(msrs, text_of(entry, "msr"), value);
}

static void change_leaf(cJSON *json, const cJSON *entry)
{
	static const int zeros[G_N_ELEMENTS(register_names)];
	cJSON *leaf = subject_in(json, entry);

	if (!leaf) {
		leaf = cJSON_CreateIntArray(zeros, G_N_ELEMENTS(zeros));
		cJSON_AddItemToObject(object_in(json, "cpuid"), text_of(entry, "cpuid"), leaf);
	}
	for (int reg = EAX; reg <= EDX; reg++)
		if (g_strcmp0(text_of(entry, "register"), register_names[reg]) == 0)
			cJSON_ReplaceItemInArray(leaf, reg,
						 changed(cJSON_GetArrayItem(leaf, reg), entry));
}

/* Applies the @entries whose subject @dumped has, or those whose subject it lacks. */
static void apply_list(const cJSON *entries, bool present, const struct profile *dumped,
		       cJSON *json)
{
	const cJSON *entry;

	cJSON_ArrayForEach(entry, entries) {
		if (!applies(entry, dumped) || !!subject_in(dumped->json, entry) != present)
			continue;
		if (text_of(entry, "msr"))
			change_msr(json, entry);
		else if (text_of(entry, "cpuid"))
			change_leaf(json, entry);
	}
}

/* Entries are matched against the values as dumped, so that a later one replaces an earlier. */
static void apply_table(const cJSON *table, struct profile *profile)
{
	g_autoptr(cJSON) original = cJSON_Duplicate(profile->json, true);
	const struct profile dumped = { .json = original };

	apply_list(member(table, "assumed"), false, &dumped, profile->json);
	apply_list(member(table, "masked"), true, &dumped, profile->json);
}

bool assumed_apply(const char *path, GPtrArray *profiles, GError **error)
{
	g_autoptr(cJSON) table = document_load(path, error);

	for (guint i = 0; table && i < profiles->len; i++)
		for (struct profile *type = profiles->pdata[i]; type; type = type->second_type)
			apply_table(table, type);
	return table;
}
