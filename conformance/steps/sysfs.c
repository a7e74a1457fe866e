// SPDX-License-Identifier: GPL-2.0-only
/* Steps that read what the drivers publish. */
#include "conformance/harness/sysfs.h"

#include "conformance/harness/pmu.h"
#include "conformance/steps/kind.h"

static void run_sysfs(struct harness *harness, const cJSON *step)
{
	const char *name = json_get_string(step, "sysfs", NULL);
	g_autofree char *folder = g_strconcat(name, g_str_has_suffix(name, "/") ? "" : "/", NULL);
	g_autoptr(GTree) files = sysfs_read(harness->kernel, folder);
	g_autoptr(GTree) namesakes = sysfs_read(harness->kernel, name);
	const cJSON *expect = json_get(step, "expect");
	const cJSON *file;

	if (g_tree_lookup(namesakes, name))
		harness_give_up(harness, MESSAGE_ERROR, "%s is a file; name its folder", name);
	if (cJSON_IsNull(expect) != !g_tree_nnodes(files)) {
		step_fail(harness, "sysfs %s %s",
			  g_tree_nnodes(files) ? "should not have" : "lacks", folder);
		return;
	}
	cJSON_ArrayForEach(file, expect) {
		g_autofree char *path = g_strconcat(folder, file->string, NULL);
		const char *text = g_tree_lookup(files, path);

		if (!text && file->valuestring)
			step_fail(harness, "sysfs lacks %s", path);
		else if (text && !file->valuestring)
			step_fail_as(harness, path, "sysfs should not have %s", path);
		else if (text && !g_pattern_match_simple(file->valuestring, text))
			step_fail(harness, "%s reads \"%s\", not \"%s\"", path, text,
				  file->valuestring);
	}
}

static gboolean print_file(void *path, void *text, void *harness)
{
	harness_log(harness, 0, "%s=%s", (char *)path, (char *)text);
	return FALSE;
}

/* For "drypmu cpus". */
static void run_describe(struct harness *harness, G_GNUC_UNUSED const cJSON *step)
{
	for_each_pmu(pmu) {
		for (const struct pmu_device *device = pmu->devices; device->name; device++) {
			g_autofree char *folder = g_strconcat(device->name, "/", NULL);
			g_autoptr(GTree) files = sysfs_read(harness->kernel, folder);

			g_tree_foreach(files, print_file, harness);
		}
	}
}

static const struct shape shape_null = { .kind = SHAPE_NULL };
static const struct shape shape_text = { SHAPE_EITHER,
					 .options = OPTIONS(&shape_string, &shape_null) };
static const struct shape shape_files = { SHAPE_MAP, .element = &shape_text };

const struct step_kind sysfs_steps[] = {
	{ run_sysfs, STEP_DRIVER,
	  MEMBERS(REQUIRED("sysfs", &shape_string),
		  REQUIRED("expect",
			   SHAPE(SHAPE_EITHER, .options = OPTIONS(&shape_files, &shape_null)))),
	  NULL },
	{ run_describe, STEP_DRIVER, MEMBERS(REQUIRED("describe", &shape_true)), NULL },
	{ 0 },
};
