// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/output_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "conformance/generate/values.h"
#include "tools/util/files.h"
#include "tools/util/json_format.h"

/* The same for the same cause, in any run. The check may come from a patched runner. */
static char *name_of(const struct failure *failure)
{
	g_autofree char *cause = cause_of(failure);
	g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, cause, -1);

	return g_strcanon(g_strdup_printf("%.40s-%.6s", failure->message.check, hash),
			  G_CSET_a_2_z G_CSET_DIGITS, '-');
}

static char *text_of(const struct generated_case *generated_case, const struct failure *failure,
		     const char *id)
{
	const struct profile *profile = generated_case->profile;
	g_autofree char *about =
		g_strdup_printf("With --cpu %s --seed %" PRIu64 ": %s", profile->name,
				generated_case->seed, failure->message.text);
	cJSON *cases = json_make("[{'id': '%s'}]", id);
	const cJSON *member;
	char *text;

	cJSON_AddStringToObject(cases->child, "about", about);
	/* A vector can name only the profiles that come with drypmu. */
	if (profile->argument == profile->name)
		json_put(cases->child, "cpus", "{'names': ['%s']}", profile->name);
	cJSON_ArrayForEach(member, generated_case->json)
		cJSON_AddItemToObject(cases->child, member->string, cJSON_Duplicate(member, true));
	text = format_vector(cases, NULL);
	cJSON_Delete(cases);
	return text;
}

static bool holds(const char *path, const char *text)
{
	g_autofree char *content = NULL;

	return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
	       g_file_get_contents(path, &content, NULL, NULL) && g_str_equal(content, text);
}

static bool save(const char *stem, const char *text, struct saved *saved, GError **error)
{
	for (unsigned int number = 1;; number++) {
		g_autofree char *path = number == 1 ? g_strconcat(stem, ".json", NULL)
						    : g_strdup_printf("%s-%u.json", stem, number);
		const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

		if (fd < 0 && errno != EEXIST)
			return files_fail(error, "create", path);
		if (fd < 0 && !holds(path, text))
			continue;
		if (fd >= 0) {
			close(fd);
			if (!g_file_set_contents(path, text, -1, error)) {
				unlink(path);
				return false;
			}
		}
		*saved = (struct saved){ g_steal_pointer(&path), fd >= 0 };
		return true;
	}
}

bool output_folder_put(const char *folder, const char *tag,
		       const struct generated_case *generated_case, const struct failure *failure,
		       struct saved *saved, GError **error)
{
	const char *unit = generated_case_pmu(generated_case)->id;
	g_autofree char *name = name_of(failure);
	g_autofree char *id = g_strdup_printf("%s/explore/%s", unit, name);
	g_autofree char *text = text_of(generated_case, failure, id);
	g_autofree char *file = g_strconcat(tag, *tag ? "-" : "", unit, "-", name, NULL);
	g_autofree char *stem = g_build_filename(folder, file, NULL);

	return save(stem, text, saved, error);
}
