// SPDX-License-Identifier: GPL-2.0-only
#include "tools/process/limit.h"

#include <inttypes.h>
#include <unistd.h>

#include "tools/util/text.h"

#define MIB (UINT64_C(1) << 20)
#define SECOND 1000

/*
 * make runs a compiler on each CPU, hence @for_each_cpu. The idle limit is longer than a runner's
 * own timeout, so that a case that hangs is reported as the kernel's failure.
 */
static const struct {
	const char *name;
	const char *what;
	uint64_t unit;
	uint64_t usual, for_each_cpu;
} table[LIMIT_COUNT] = {
	[LIMIT_MEMORY] = { "memory", "MiB of memory", MIB, 4096, 256 },
	[LIMIT_OUTPUT] = { "output", "MiB of output", MIB, 64, 0 },
	[LIMIT_DISK] = { "disk", "MiB of files and logs", MIB, 2048, 0 },
	[LIMIT_PROCESSES] = { "processes", "processes and threads", 1, 1024, 16 },
	[LIMIT_CPU] = { "cpu", "s of CPU time", SECOND, 900, 0 },
	[LIMIT_IDLE] = { "idle", "s without progress", SECOND, 180, 0 },
	[LIMIT_TIME] = { "time", "s of real time", SECOND, 3600, 0 },
};

static bool read_setting(struct amounts *limits, const char *setting, GError **error)
{
	g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
	g_autoptr(GString) names = g_string_new(NULL);
	guint64 number;

	for (enum limit limit = 0; limit < LIMIT_COUNT; limit++) {
		if (!g_strcmp0(parts[0], table[limit].name) && parts[1] &&
		    g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &number, NULL)) {
			limits->of[limit] = number * table[limit].unit;
			return true;
		}
		g_string_append_printf(names, "%s%s", limit ? ", " : "", table[limit].name);
	}
	g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
		    LIMIT_VARIABLE " has \"%s\", but takes a list such as memory=8192,cpu=1800; "
				   "the limits are %s",
		    setting, names->str);
	return false;
}

bool limit_read_all(struct amounts *limits, GError **error)
{
	const uint64_t ram = (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
	g_auto(GStrv) settings = g_strsplit(getenv_or(LIMIT_VARIABLE, ""), ",", -1);

	for (enum limit limit = 0; limit < LIMIT_COUNT; limit++)
		limits->of[limit] =
			(table[limit].usual + table[limit].for_each_cpu * g_get_num_processors()) *
			table[limit].unit;
	/*
	 * On a small machine the OOM killer would otherwise act first, and might kill another
	 * process.
	 */
	limits->of[LIMIT_MEMORY] = MIN(limits->of[LIMIT_MEMORY], ram / 4 * 3);
	for (char **setting = settings; *setting; setting++)
		if (!read_setting(limits, g_strstrip(*setting), error))
			return false;
	return true;
}

char *limit_explain(const struct amounts *limits, enum limit limit)
{
	const uint64_t number = limits->of[limit] / table[limit].unit;

	return g_strdup_printf("the sandbox was stopped at its limit of %" PRIu64
			       " %s; " LIMIT_VARIABLE "=%s=%" PRIu64 " would double it",
			       number, table[limit].what, table[limit].name, 2 * number);
}
