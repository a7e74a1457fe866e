// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/profile.h"

#include <string.h>

#include "tools/regen/document.h"
#include "tools/regen/error.h"
#include "tools/regen/files.h"

/* Leaves and MSRs are looked up by their text, so each must have only one spelling. */
#define HEX "0x(0|[1-9a-f][0-9a-f]{0,7})"
#define MSR_KEY "^" HEX "\\z"
#define LEAF_KEY "^(?!0x(7|14)\\z)" HEX "(\\.(0|[1-9][0-9]*))?\\z"

uint64_t profile_cpuid(const struct profile *profile, const char *leaf, enum cpuid_register reg)
{
	return number_or_zero(
		cJSON_GetArrayItem(member(member(profile->json, "cpuid"), leaf), reg));
}

uint64_t profile_msr(const struct profile *profile, const char *address)
{
	return number_or_zero(member(member(profile->json, "msrs"), address));
}

uint64_t profile_board(const struct profile *profile, const char *capability)
{
	return number_or_zero(member(member(profile->json, "board"), capability));
}

bool profile_has_erratum(const struct profile *profile, const char *id)
{
	const cJSON *errata = member(profile->json, "errata"), *erratum;

	cJSON_ArrayForEach(erratum, errata)
		if (strcmp(erratum->valuestring, id) == 0)
			return true;
	return false;
}

static bool check_object(const cJSON *object, const char *what, GError **error)
{
	const cJSON *item;

	if (!cJSON_IsObject(object))
		return fail(error, "%s must be an object", what);
	cJSON_ArrayForEach(item, object)
		if (member(object, item->string) != item)
			return fail(error, "%s repeats the key \"%s\"", what, item->string);
	return true;
}

static bool is_leaf(const cJSON *leaf)
{
	const cJSON *reg;
	guint64 number;

	cJSON_ArrayForEach(reg, leaf)
		if (!parse_number(reg, UINT32_MAX, &number))
			return false;
	return cJSON_IsArray(leaf) && cJSON_GetArraySize(leaf) == 4;
}

static bool check_cpuid(const cJSON *cpuid, GError **error)
{
	const cJSON *leaf;

	if (!check_object(cpuid, "\"cpuid\"", error))
		return false;
	cJSON_ArrayForEach(leaf, cpuid) {
		if (!g_regex_match_simple(LEAF_KEY, leaf->string, 0, 0))
			return fail(error, "leaf \"%s\" must be spelled like \"0xa\" or \"0x14.0\"",
				    leaf->string);
		if (!is_leaf(leaf))
			return fail(error, "leaf \"%s\" must list four 32-bit numbers",
				    leaf->string);
	}
	return true;
}

static bool check_msrs(const cJSON *msrs, GError **error)
{
	const cJSON *msr;
	guint64 number;

	if (msrs && !check_object(msrs, "\"msrs\"", error))
		return false;
	cJSON_ArrayForEach(msr, msrs) {
		if (!g_regex_match_simple(MSR_KEY, msr->string, 0, 0))
			return fail(error, "MSR \"%s\" must be spelled like \"0xce\"", msr->string);
		if (!parse_number(msr, UINT64_MAX, &number))
			return fail(error, "MSR \"%s\" must hold a 64-bit number", msr->string);
	}
	return true;
}

static bool check_board(const cJSON *board, GError **error)
{
	const cJSON *item;
	guint64 number;

	if (!check_object(board, "\"board\"", error))
		return false;
	cJSON_ArrayForEach(item, board)
		if (!parse_number(item, UINT32_MAX, &number))
			return fail(error, "\"%s\" in \"board\" must be a number", item->string);
	return true;
}

static bool check_errata(const cJSON *errata, GError **error)
{
	bool good = !errata || cJSON_IsArray(errata);
	const cJSON *erratum;

	cJSON_ArrayForEach(erratum, errata)
		good = good && cJSON_IsString(erratum);
	return good || fail(error, "\"errata\" must be a list of strings");
}

static const cJSON *second_leaves(const struct profile *profile)
{
	return member(member(profile->json, "other_core_type"), "cpuid");
}

/* Covers the members that regen reads; `drypmu run` judges the others. */
static bool check_profile(const struct profile *profile, const char *file, GError **error)
{
	g_autofree char *proper_file = g_strconcat(profile->name, ".json", NULL);
	const cJSON *cpuid = member(profile->json, "cpuid");
	const cJSON *board = member(profile->json, "board");

	if (!check_object(profile->json, "a profile", error))
		return false;
	if (number_or_zero(member(profile->json, "format")) != 1)
		return fail(error, "\"format\" must be 1");
	if (g_strcmp0(proper_file, file) != 0)
		return fail(error, "\"name\" must be the file's name without .json");
	if (!g_regex_match_simple("^[a-z0-9]+(-[a-z0-9]+)*\\z", profile->name, 0, 0))
		return fail(error, "\"name\" must be in lower case with dashes");
	if (board && !check_board(board, error))
		return false;
	/* Only a core on a board can do without CPUID. */
	if ((cpuid || !board || second_leaves(profile)) && !check_cpuid(cpuid, error))
		return false;
	if (second_leaves(profile) && !check_cpuid(second_leaves(profile), error))
		return false;
	return check_msrs(member(profile->json, "msrs"), error) &&
	       check_errata(member(profile->json, "errata"), error);
}

static void profile_free(void *data)
{
	struct profile *profile = data;

	if (profile->second_type)
		cJSON_Delete(profile->second_type->json);
	cJSON_Delete(profile->json);
	g_free(profile->second_type);
	g_free(profile);
}

static struct profile *second_type_of(const struct profile *first)
{
	struct profile *second = g_new0(struct profile, 1);
	const cJSON *leaves = second_leaves(first), *leaf;
	cJSON *cpuid;

	second->name = first->name;
	second->json = cJSON_Duplicate(first->json, true);
	cpuid = cJSON_GetObjectItemCaseSensitive(second->json, "cpuid");
	cJSON_ArrayForEach(leaf, leaves) {
		cJSON_DeleteItemFromObjectCaseSensitive(cpuid, leaf->string);
		cJSON_AddItemToObject(cpuid, leaf->string, cJSON_Duplicate(leaf, true));
	}
	return second;
}

/* The highest basic CPUID leaf grows with each generation. */
static int by_age(const void *left, const void *right)
{
	const struct profile *a = *(const struct profile *const *)left;
	const struct profile *b = *(const struct profile *const *)right;
	const uint64_t a_leaf = profile_cpuid(a, "0x0", EAX), b_leaf = profile_cpuid(b, "0x0", EAX);

	if (a_leaf != b_leaf)
		return a_leaf < b_leaf ? -1 : 1;
	return strcmp(a->name, b->name);
}

GPtrArray *profiles_load(const char *folder, GError **error)
{
	g_autoptr(GPtrArray) profiles = g_ptr_array_new_with_free_func(profile_free);
	g_autoptr(GPtrArray) files = files_list(folder, error);

	if (!files)
		return NULL;
	if (files->len == 0) {
		fail(error, "%s holds no CPU profile", folder);
		return NULL;
	}
	for (guint i = 0; i < files->len; i++) {
		g_autofree char *path = g_build_filename(folder, files->pdata[i], NULL);
		struct profile *profile = g_new0(struct profile, 1);

		g_ptr_array_add(profiles, profile);
		profile->json = document_load(path, error);
		if (!profile->json)
			return NULL;
		profile->name = text_of(profile->json, "name");
		if (!check_profile(profile, files->pdata[i], error)) {
			g_prefix_error(error, "%s: ", path);
			return NULL;
		}
		if (second_leaves(profile))
			profile->second_type = second_type_of(profile);
	}
	g_ptr_array_sort(profiles, by_age);
	return g_steal_pointer(&profiles);
}
