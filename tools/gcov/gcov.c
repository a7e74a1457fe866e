// SPDX-License-Identifier: GPL-2.0-only
#include "tools/gcov/gcov.h"

#include <string.h>

#include "conformance/input/json.h"
#include "tools/gcov/objects.h"
#include "tools/gcov/safe_read.h"
#include "tools/process/output.h"
#include "tools/util/error.h"
#include "tools/util/text.h"

/* gcc-13 has gcov-13, and "ccache gcc" has gcov. */
static char *gcov_beside(char **compiler)
{
	for (; *compiler; compiler++) {
		const char *name = g_strrstr(*compiler, "gcc");

		if (name && **compiler != '-' && !strchr(name, '/'))
			return g_strdup_printf("%.*sgcov%s", (int)(name - *compiler), *compiler,
					       name + strlen("gcc"));
	}
	return g_strdup("gcov");
}

char *gcov_program(GError **error)
{
	const char *compiler = getenv_or("CC", "gcc");
	g_autofree char *command = g_strconcat(compiler, " --version", NULL);
	g_autofree char *version = NULL, *program = NULL;
	g_auto(GStrv) argv = NULL;

	if (!g_shell_parse_argv(command, NULL, &argv, error))
		return NULL;
	version = capture((struct spawn_request){ .argv = (const char *const *)argv }, error);
	if (!version)
		return NULL;
	if (strstr(version, "clang")) {
		bad_input(error, "counting lines needs gcc, but CC is \"%s\"", compiler);
		return NULL;
	}
	program = gcov_beside(argv);
	return spawn_require(program, error) ? g_steal_pointer(&program) : NULL;
}

static uint64_t read_count(struct counts *counts, const cJSON *holder, const char *key)
{
	const double count = cJSON_GetNumberValue(json_get(holder, key));

	/* gcov prints some of its negative counts as unsigned. */
	if (count >= 0 && count < 0x1p62)
		return count;
	counts->unbalanced = true;
	return 0;
}

static unsigned int read_line_number(const cJSON *holder, const char *key)
{
	const cJSON *number = json_get(holder, key);

	return cJSON_IsNumber(number) ? number->valueint : 0;
}

static void add_line(struct counts *counts, struct file_counts *file, const cJSON *json)
{
	struct line_count *line = counts_make_line(file, read_line_number(json, "line_number"));
	const cJSON *branches = json_get(json, "branches");
	const unsigned int among = cJSON_GetArraySize(branches);
	const cJSON *branch;
	unsigned int index = 0;

	line->count += read_count(counts, json, "count");
	cJSON_ArrayForEach(branch, branches)
		counts_make_branch(line, among, index++)->count +=
			read_count(counts, branch, "count");
}

/* driver/runner.mk renames the call chain hooks of each architecture. */
static const char *name_in_source(const char *name)
{
	if (g_str_has_suffix(name, "_callchain_kernel"))
		return "perf_callchain_kernel";
	return g_str_has_suffix(name, "_callchain_user") ? "perf_callchain_user" : name;
}

static void add_function(struct counts *counts, struct file_counts *file, const cJSON *json)
{
	const char *name = cJSON_GetStringValue(json_get(json, "name"));
	struct function_count *function;

	if (!name || strpbrk(name, "\r\n"))
		return;
	function = counts_make_function(file, name_in_source(name),
					read_line_number(json, "start_line"));
	function->last_line = read_line_number(json, "end_line");
	function->count += read_count(counts, json, "execution_count");
}

static void add_file(struct counts *counts, const struct kernel_build *build, const cJSON *json)
{
	const char *compiled = cJSON_GetStringValue(json_get(json, "file"));
	g_autofree char *path = compiled ? path_in_tree(compiled) : NULL;
	const cJSON *lines = json_get(json, "lines");
	struct file_counts *file;
	const cJSON *item;

	if (!path || !cJSON_GetArraySize(lines) || !is_source(build, path))
		return;
	file = counts_make_file(counts, path);
	cJSON_ArrayForEach(item, lines)
		add_line(counts, file, item);
	cJSON_ArrayForEach(item, json_get(json, "functions"))
		add_function(counts, file, item);
}

/* @output holds a document for each object. */
static struct counts *parse(const struct kernel_build *build, const char *output,
			    unsigned int objects, GError **error)
{
	g_autoptr(Counts) counts = counts_new();

	while (objects--) {
		cJSON *document = cJSON_ParseWithOpts(output, &output, false);
		const cJSON *file;

		if (!document) {
			cannot_build(error,
				     "gcov wrote no JSON; it must be 9 or later, and match gcc");
			return NULL;
		}
		cJSON_ArrayForEach(file, json_get(document, "files"))
			add_file(counts, build, file);
		cJSON_Delete(document);
	}
	return g_steal_pointer(&counts);
}

struct counts *gcov_read(const char *program, const struct kernel_build *build, const char *folder,
			 char **graphs, GError **error)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_autofree char *output = NULL;
	g_auto(GStrv) argv = NULL;

	if (!*graphs)
		return counts_new();
	g_strv_builder_add_many(command, program, "--json-format", "--stdout",
				"--branch-probabilities", NULL);
	g_strv_builder_addv(command, (const char **)graphs);
	argv = g_strv_builder_end(command);
	output = capture(
		(struct spawn_request){
			.argv = (const char *const *)argv,
			.directory = folder,
			.sandboxed = build->sandboxed,
			.writable = folder,
		},
		error);
	return output ? parse(build, output, g_strv_length(graphs), error) : NULL;
}
