// SPDX-License-Identifier: GPL-2.0-only
/* libFuzzer's entry points for each parser that we wrote. --parser=NAME chooses one. */
#include <sys/mman.h>
#include <unistd.h>

#include "conformance/harness/event_syntax.h"
#include "conformance/suite/vector.h"
#include "tools/patches/diff.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct catalog *catalog;
static void (*parse)(const GString *text);

/* The loaders need a path, so the input goes into a memfd. */
static const char *as_file(const GString *text)
{
	static char *path;
	static int fd;

	if (!path) {
		fd = memfd_create("input", MFD_CLOEXEC);
		path = g_strdup_printf("/proc/self/fd/%d", fd);
	}
	if (ftruncate(fd, 0) || pwrite(fd, text->str, text->len, 0) != (ssize_t)text->len)
		g_error("cannot write %s", path);
	return path;
}

/* Input is either taken, or refused with a reason. */
static void check_verdict(bool taken, const GError *error)
{
	g_assert_true(taken ? !error : error && *error->message);
}

static void parse_vector(const GString *text)
{
	struct vector_set *set = vector_set_new();
	g_autoptr(GError) error = NULL;
	const bool taken = vector_set_load_file(set, catalog, as_file(text), &error);

	check_verdict(taken, error);
	vector_set_free(set);
}

/* JSON profiles too, as --cpu does. */
static void parse_dump(const GString *text)
{
	g_autoptr(GError) error = NULL;
	struct profile *profile = profile_load(as_file(text), &catalog->tables, &error);

	check_verdict(profile, error);
	if (profile)
		profile_free(profile);
}

/* The text serves as a sysfs format too, which a patch controls. */
static void parse_event(const GString *text)
{
	struct perf_event_attr attr = { 0 };
	struct event_spec spec;
	uint64_t value;

	event_spec_parse(&spec, text->str);
	event_spec_clear(&spec);
	if (event_format_set(text->str, &attr, 1))
		g_assert_true(event_format_get(text->str, &attr, &value) && value);
}

static void parse_diff(const GString *text)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GPtrArray) files = diff_parse(text, &error);

	check_verdict(files, error);
	if (!files)
		return;
	g_string_free(diff_join(files), true);
	diff_touches_subset(files);
	diff_stray_path(files);
}

static const struct {
	const char *option;
	void (*parse)(const GString *text);
} parsers[] = {
	{ "--parser=vector", parse_vector },
	{ "--parser=dump", parse_dump },
	{ "--parser=event", parse_event },
	{ "--parser=diff", parse_diff },
};

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
	g_autoptr(GError) error = NULL;

	/* GLib only logs a caller's mistake. */
	g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
	for (size_t i = 0; i < G_N_ELEMENTS(parsers); i++)
		if (*argc > 1 && g_str_equal((*argv)[1], parsers[i].option))
			parse = parsers[i].parse;
	if (!parse)
		g_error("the first argument must be --parser=NAME");
	catalog = catalog_load(SOURCE_ROOT, &error);
	g_assert_no_error(error);
	return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);

	parse(text);
	return 0;
}
