// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/catalog.h"

#include <string.h>

#include "conformance/input/assumed.h"
#include "conformance/input/errata.h"
#include "conformance/input/spelling.h"

static const struct document *keep_document(struct catalog *catalog, const char *path,
					    const struct shape *shape, GError **error)
{
	struct document *document = document_load(path, shape, error);

	if (document)
		g_ptr_array_add(catalog->documents, document);
	return document;
}

static bool load_rules(struct catalog *catalog, const char *path, GError **error)
{
	const struct document *document = keep_document(catalog, path, &shape_rule_file, error);

	return document && rules_add(catalog->rules, document, error);
}

static bool load_findings(struct catalog *catalog, const char *path, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(path);
	const struct document *document;

	/* That folder holds edits to the kernel, not findings. */
	if (g_str_has_suffix(folder, "/trial-fixes"))
		return true;
	document = keep_document(catalog, path, &shape_finding_file, error);
	return document && findings_add(catalog->findings, document, error);
}

static bool load_profile(struct catalog *catalog, const char *path, GError **error)
{
	struct profile *profile = profile_load(path, &catalog->tables, error);
	g_autofree char *ending = NULL;
	struct json_problem problem;

	if (!profile)
		return false;
	g_ptr_array_add(catalog->profiles, profile);
	profile->argument = profile->name;
	/* This also keeps names unique. */
	ending = g_strdup_printf("/cpus/%s.json", profile->name);
	if (g_str_has_suffix(path, ending))
		return true;
	json_reject(&problem, json_get(profile->document->root, "name"),
		    "a profile of this name belongs in vectors%s", ending);
	return document_reject(profile->document, &problem, error);
}

static const cJSON *load_table(struct catalog *catalog, const char *name, const struct shape *shape,
			       GError **error)
{
	g_autofree char *path = g_build_filename(catalog->data_dir, "vectors", name, NULL);
	const struct document *document = keep_document(catalog, path, shape, error);

	return document ? document->root : NULL;
}

static bool load_folder(struct catalog *catalog, const char *name,
			bool (*load)(struct catalog *catalog, const char *path, GError **error),
			GError **error)
{
	g_autofree char *folder = g_build_filename(catalog->data_dir, "vectors", name, NULL);
	g_autoptr(GPtrArray) paths = document_list(folder, error);

	for (guint i = 0; paths && i < paths->len; i++)
		if (!load(catalog, paths->pdata[i], error))
			return false;
	return paths;
}

static int compare_profiles(const void *a, const void *b)
{
	return profile_compare(*(struct profile *const *)a, *(struct profile *const *)b);
}

struct catalog *catalog_load(const char *data_dir, GError **error)
{
	struct catalog *catalog = g_new0(struct catalog, 1);

	catalog->data_dir = g_strdup(data_dir);
	catalog->rules = g_array_new(false, false, sizeof(struct rule));
	catalog->findings = g_array_new(false, false, sizeof(struct finding));
	catalog->profiles = g_ptr_array_new_with_free_func((GDestroyNotify)profile_free);
	catalog->user_profiles = g_ptr_array_new_with_free_func((GDestroyNotify)profile_free);
	catalog->documents = g_ptr_array_new_with_free_func((GDestroyNotify)document_free);
	catalog->tables.assumed = load_table(catalog, "assumed.json", &shape_assumed_file, error);
	if (catalog->tables.assumed)
		catalog->tables.errata =
			load_table(catalog, "errata.json", &shape_errata_file, error);
	if (!catalog->tables.errata || !load_folder(catalog, "rules", load_rules, error) ||
	    !load_folder(catalog, "cpus", load_profile, error) ||
	    !load_folder(catalog, "known", load_findings, error)) {
		catalog_free(catalog);
		return NULL;
	}
	g_ptr_array_sort(catalog->profiles, compare_profiles);
	return catalog;
}

void catalog_free(struct catalog *catalog)
{
	if (!catalog)
		return;
	g_ptr_array_unref(catalog->documents);
	g_ptr_array_unref(catalog->user_profiles);
	g_ptr_array_unref(catalog->profiles);
	g_array_unref(catalog->findings);
	g_array_unref(catalog->rules);
	g_free(catalog->data_dir);
	g_free(catalog);
}

const char **catalog_profile_names(const struct catalog *catalog)
{
	const char **names = g_new0(const char *, catalog->profiles->len + 1);

	for (guint i = 0; i < catalog->profiles->len; i++)
		names[i] = ((const struct profile *)catalog->profiles->pdata[i])->name;
	return names;
}

bool catalog_is_file(const char *argument)
{
	return g_str_has_suffix(argument, ".json") || (g_file_test(argument, G_FILE_TEST_EXISTS) &&
						       !g_file_test(argument, G_FILE_TEST_IS_DIR));
}

static const struct profile *find_profile(const GPtrArray *profiles, const char *argument)
{
	for (guint i = 0; i < profiles->len; i++) {
		const struct profile *profile = profiles->pdata[i];

		if (strcmp(profile->argument, argument) == 0)
			return profile;
	}
	return NULL;
}

const struct profile *catalog_profile(struct catalog *catalog, const char *argument, GError **error)
{
	const struct profile *known = find_profile(catalog->profiles, argument);
	struct profile *profile;

	if (!known)
		known = find_profile(catalog->user_profiles, argument);
	if (known)
		return known;
	/* A mistyped path gets the system's complaint, not a list of names. */
	if (!catalog_is_file(argument) && !strpbrk(argument, "/.")) {
		g_autofree const char **names = catalog_profile_names(catalog);
		g_autofree char *complaint = spelling_complaint("CPU", argument, names);

		input_fail(error, "%s\n`drypmu cpus` lists the profiles.", complaint);
		return NULL;
	}
	profile = profile_load(argument, &catalog->tables, error);
	if (profile)
		g_ptr_array_add(catalog->user_profiles, profile);
	return profile;
}
