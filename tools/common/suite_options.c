// SPDX-License-Identifier: GPL-2.0-only
#include "tools/common/suite_options.h"

#include <inttypes.h>
#include <sched.h>

#include "tools/common/command.h"
#include "tools/util/error.h"
#include "tools/util/text.h"

/* Each takes a few descriptors, of the usual 1024. */
#define MAX_JOBS 256
#define MAX_SHARDS 1000000

bool suite_options_number(const char *option, const char *text, uint64_t least, uint64_t most,
			  uint64_t *number, GError **error)
{
	const bool hex = g_ascii_strncasecmp(text, "0x", 2) == 0;

	if (g_ascii_string_to_unsigned(hex ? text + 2 : text, hex ? 16 : 10, least, most, number,
				       NULL))
		return true;
	return bad_input(error, "%s takes a number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
			 option, least, most, text);
}

static unsigned int usable_cpus(void)
{
	cpu_set_t allowed;

	return sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? (guint)CPU_COUNT(&allowed)
								    : g_get_num_processors();
}

/* GLib does not take -j4, as make and ninja do. */
static GStrv split_jobs_option(char **argv)
{
	g_autoptr(GStrvBuilder) words = g_strv_builder_new();

	for (; *argv; argv++) {
		const bool joined = g_str_has_prefix(*argv, "-j") && g_ascii_isdigit((*argv)[2]);

		if (joined)
			g_strv_builder_add(words, "-j");
		g_strv_builder_add(words, joined ? *argv + 2 : *argv);
	}
	return g_strv_builder_end(words);
}

static bool read_shard(const char *text, struct shard *shard, GError **error)
{
	g_auto(GStrv) parts = g_strsplit(text, "/", -1);
	guint64 number, count;

	if (g_strv_length(parts) != 2 ||
	    !g_ascii_string_to_unsigned(parts[1], 10, 1, MAX_SHARDS, &count, NULL) ||
	    !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &number, NULL))
		return bad_input(
			error, "--shard takes K/N with 1 <= K <= N <= %d, such as 2/4, not \"%s\"",
			MAX_SHARDS, text);
	*shard = (struct shard){ number - 1, count };
	return true;
}

static bool read_values(struct suite_options *options, const char *seed, const char *jobs,
			GError **error)
{
	uint64_t job_count = usable_cpus();

	options->seed = DEFAULT_SEED;
	if (seed && !suite_options_number("--seed", seed, 0, UINT64_MAX, &options->seed, error))
		return false;
	if (jobs && !suite_options_number("-j", jobs, 1, MAX_JOBS, &job_count, error))
		return false;
	options->jobs = MIN(job_count, MAX_JOBS);
	if (options->cpus && options->all_cpus)
		return bad_input(error, "give either --cpu or --all-cpus, not both");
	return true;
}

bool suite_options_parse(struct suite_options *options, GOptionContext *context, char **argv,
			 GError **error)
{
	g_auto(GStrv) arguments = split_jobs_option(argv);
	g_autofree char *seed = NULL, *jobs = NULL, *shard = NULL;
	const GOptionEntry entries[] = {
		{ "cpu", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->cpus,
		  "Run on this profile or CPUID dump; may be repeated", "NAME|FILE" },
		{ "seed", 0, 0, G_OPTION_ARG_STRING, &seed,
		  "Vary what hardware is free to vary (default: 1)", "N" },
		{ "jobs", 'j', 0, G_OPTION_ARG_STRING, &jobs,
		  "Run N cases at once (default: one per CPU)", "N" },
		{ 0 },
	};
	const GOptionEntry suite_entries[] = {
		{ "all-cpus", 0, 0, G_OPTION_ARG_NONE, &options->all_cpus,
		  "Run on every profile, not on one of each kind", NULL },
		{ "thorough", 0, 0, G_OPTION_ARG_NONE, &options->thorough,
		  "Run the long sweeps too", NULL },
		{ 0 },
	};
	const GOptionEntry shard_entries[] = {
		{ "shard", 0, 0, G_OPTION_ARG_STRING, &shard,
		  "Run only the Kth of N equal parts of the cases", "K/N" },
		{ 0 },
	};

	g_option_context_add_main_entries(context, entries, NULL);
	if (!options->makes_own_cases)
		g_option_context_add_main_entries(context, suite_entries, NULL);
	if (options->takes_shard)
		g_option_context_add_main_entries(context, shard_entries, NULL);
	kernel_options_add(&options->kernel, context);
	command_note_repeats(arguments);
	options->words = command_parse(context, arguments, error);
	return options->words && read_values(options, seed, jobs, error) &&
	       (!shard || read_shard(shard, &options->shard, error));
}

void suite_options_clear(struct suite_options *options)
{
	g_strfreev(options->words);
	g_strfreev(options->cpus);
	kernel_options_clear(&options->kernel);
}

struct selection *suite_options_select(const struct suite_options *options, struct catalog *catalog,
				       char **words, GError **error)
{
	const struct selection_request request = {
		.words = (const char *const *)words,
		.cpus = (const char *const *)options->cpus,
		.all_cpus = options->all_cpus,
		.thorough = options->thorough ? (const char *const[]){ "", NULL }
					      : options->thorough_units,
		.shard = options->shard,
	};
	struct selection *selection = selection_new(catalog, &request, error);

	for (guint i = 0; selection && i < selection->notes->len; i++)
		command_note("%s", (char *)selection->notes->pdata[i]);
	return selection;
}

struct explanation_context suite_options_context(const struct suite_options *options,
						 const struct catalog *catalog)
{
	return (struct explanation_context){
		.rules = catalog->rules,
		/* So that a rerun line also works where DRYPMU_KERNEL is not set. */
		.kernel = options->kernel.kernel ?: getenv_or("DRYPMU_KERNEL", NULL),
		.patches = (const char *const *)options->kernel.patches,
		.base_patches = options->kernel.base_patches,
		.commit = options->kernel.commit,
		.sanitize = options->kernel.mode == KERNEL_SANITIZE,
		.no_sandbox = options->kernel.no_sandbox,
	};
}
