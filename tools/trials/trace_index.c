// SPDX-License-Identifier: GPL-2.0-only
#include "tools/trials/trace_index.h"

#include <inttypes.h>

#include "conformance/harness/pmu.h"
#include "conformance/input/part.h"
#include "models/capability.h"

#define FORMAT 1
#define MAX_STEM 64
#define STEM_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-"

struct trace_index {
	cJSON *root;
	GPtrArray *traces; /* the members of "traces" */
	GHashTable *uses;  /* how many traces have asked for each file name */
};

static cJSON *member(const cJSON *object, const char *key)
{
	return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* A JSON number cannot hold 64 bits. */
static cJSON *wide_number(uint64_t number)
{
	g_autofree char *text = g_strdup_printf("0x%" PRIx64, number);

	return cJSON_CreateString(text);
}

/* The core types of a hybrid agree in all of these. */
static void describe_cpu(cJSON *cpu, const struct trial *trial)
{
	static const struct {
		const char *key;
		enum dry_capability_id id;
	} clocks[] = {
		{ "nom_freq", DRY_CAP_BASE_RATIO },
		{ "cpuid_0x15_eax", DRY_CAP_TSC_DENOMINATOR },
		{ "cpuid_0x15_ebx", DRY_CAP_TSC_NUMERATOR },
	};
	struct dry_identity core_types[PROFILE_CORE_TYPES];
	struct part part;

	trial_core_types(trial, core_types);
	part = part_of(&core_types[0]);
	cJSON_AddStringToObject(cpu, "profile", trial->profile->name);
	cJSON_AddNumberToObject(cpu, "family", part.family);
	cJSON_AddNumberToObject(cpu, "model", part.model);
	cJSON_AddNumberToObject(cpu, "stepping", part.stepping);
	for (size_t i = 0; i < G_N_ELEMENTS(clocks); i++)
		cJSON_AddNumberToObject(cpu, clocks[i].key,
					(uint32_t)dry_capability_get(&core_types[0], clocks[i].id));
}

struct trace_index *trace_index_new(const struct trial *trial, uint64_t seed)
{
	struct trace_index *index = g_new(struct trace_index, 1);
	cJSON *root = cJSON_CreateObject(), *code;

	cJSON_AddNumberToObject(root, "format", FORMAT);
	cJSON_AddStringToObject(root, "case", trial->vector->id);
	cJSON_AddItemToObject(root, "seed", wide_number(seed));
	cJSON_AddFalseToObject(root, "finished");
	describe_cpu(cJSON_AddObjectToObject(root, "cpu"), trial);
	code = cJSON_AddObjectToObject(root, "code");
	cJSON_AddStringToObject(code, "file", TRACE_INDEX_CODE);
	cJSON_AddArrayToObject(code, "addresses");
	cJSON_AddArrayToObject(root, "traces");
	index->root = root;
	index->traces = g_ptr_array_new();
	index->uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	return index;
}

void trace_index_free(struct trace_index *index)
{
	cJSON_Delete(index->root);
	g_ptr_array_unref(index->traces);
	g_hash_table_unref(index->uses);
	g_free(index);
}

/* The name comes from the runner, so it must not be able to lead out of the folder. */
static char *choose_file(struct trace_index *index, const char *name, const char *unit)
{
	g_autofree char *stem =
		g_strcanon(g_strndup(*name ? name : "_", MAX_STEM), STEM_CHARACTERS, '_');
	char *first = g_strconcat(stem, ".", unit, NULL);
	const unsigned int use = GPOINTER_TO_UINT(g_hash_table_lookup(index->uses, first)) + 1;

	g_hash_table_replace(index->uses, first, GUINT_TO_POINTER(use));
	return use == 1 ? g_strdup(first) : g_strdup_printf("%s.%u.%s", stem, use, unit);
}

bool trace_index_add(struct trace_index *index, const char *description)
{
	static const char *const keys[] = { "name", "unit", "kind", "event", "mtc_freq" };
	cJSON *given = cJSON_Parse(description);
	const char *name = cJSON_GetStringValue(member(given, "name"));
	const char *unit = cJSON_GetStringValue(member(given, "unit"));
	const struct pmu *pmu = pmu_with_id(unit);
	const bool good = name && pmu && pmu->tracing;

	if (good) {
		g_autofree char *file = choose_file(index, name, unit);
		cJSON *trace = cJSON_CreateObject();

		cJSON_AddStringToObject(trace, "file", file);
		for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
			if (member(given, keys[i]))
				cJSON_AddItemToObject(
					trace, keys[i],
					cJSON_Duplicate(member(given, keys[i]), false));
		cJSON_AddNumberToObject(trace, "size", 0);
		cJSON_AddArrayToObject(trace, "losses");
		cJSON_AddItemToArray(member(index->root, "traces"), trace);
		g_ptr_array_add(index->traces, trace);
	}
	cJSON_Delete(given);
	return good;
}

const char *trace_index_file(const struct trace_index *index, unsigned int number)
{
	return number < index->traces->len
		       ? member(index->traces->pdata[number], "file")->valuestring
		       : NULL;
}

void trace_index_grow(struct trace_index *index, unsigned int number, size_t size)
{
	cJSON *total = member(index->traces->pdata[number], "size");

	cJSON_SetNumberHelper(total, total->valuedouble + (double)size);
}

void trace_index_mark_loss(struct trace_index *index, unsigned int number)
{
	const cJSON *trace = index->traces->pdata[number];
	const double offset = member(trace, "size")->valuedouble;
	cJSON *losses = member(trace, "losses");

	/* cJSON keeps the last member before the first. */
	if (!losses->child || losses->child->prev->valuedouble < offset)
		cJSON_AddItemToArray(losses, cJSON_CreateNumber(offset));
}

void trace_index_add_address(struct trace_index *index, uint64_t address)
{
	cJSON_AddItemToArray(member(member(index->root, "code"), "addresses"),
			     wide_number(address));
}

void trace_index_mark_finished(struct trace_index *index)
{
	cJSON_ReplaceItemInObjectCaseSensitive(index->root, "finished", cJSON_CreateTrue());
}

char *trace_index_print(const struct trace_index *index)
{
	char *printed = cJSON_Print(index->root);
	char *text = g_strconcat(printed, "\n", NULL);

	cJSON_free(printed);
	return text;
}

static void list_file(GStrvBuilder *names, const cJSON *entry)
{
	const char *name = cJSON_GetStringValue(member(entry, "file"));

	if (name && !strchr(name, '/'))
		g_strv_builder_add(names, name);
}

GStrv trace_index_list(const char *text)
{
	g_autoptr(GStrvBuilder) names = g_strv_builder_new();
	cJSON *root = cJSON_Parse(text);
	const cJSON *traces = member(root, "traces"), *trace;

	list_file(names, member(root, "code"));
	cJSON_ArrayForEach(trace, traces)
		list_file(names, trace);
	cJSON_Delete(root);
	return g_strv_builder_end(names);
}
