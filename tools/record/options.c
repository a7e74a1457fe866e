// SPDX-License-Identifier: GPL-2.0-only
#include "tools/record/options.h"

#include <string.h>

#include "conformance/record/branch_filter.h"
#include "conformance/record/recording.h"
#include "tools/common/command.h"
#include "tools/common/suite_options.h"
#include "tools/config.h"
#include "tools/record/event_list.h"

#define PAGE_SIZE 4096
/* The machine's RAM has room for both. */
#define MOST_DATA_BYTES (32 << 20)
#define MOST_AUX_BYTES (64 << 20)
/* A record's size has 16 bits. */
#define MOST_AUX_SAMPLE (60 << 10)
#define MOST_RATE (UINT64_C(1) << 48)

/* As they were given. */
struct texts {
	GStrv events, branch_filters;
	gboolean any_branch;
	char *call_graph, *period, *frequency, *pages, *snapshot, *aux_sample, *seed;
};

static bool is_flag(const char *word)
{
	static const char *const flags[] = {
		"-d", "--data",	      "-W", "--weight", "-R",		"--raw-samples",
		"-q", "--quiet",      "-h", "--help",	"--per-thread", "--no-sandbox",
		"-b", "--branch-any", NULL,
	};

	return g_strv_contains(flags, word);
}

/* GLib has no -c1000, and would take the program for the value of an option that needs none. */
static GStrv spell_out(char **argv)
{
	GPtrArray *words = g_ptr_array_new();

	g_ptr_array_add(words, g_strdup(*argv++));
	for (; *argv && **argv == '-' && !g_str_equal(*argv, "--"); argv++) {
		const char *word = *argv;

		if (word[1] == 'S') {
			g_ptr_array_add(words, g_strconcat("--snapshot=", word + 2, NULL));
		} else if (g_str_equal(word, "--snapshot") || g_str_equal(word, "--aux-sample")) {
			g_ptr_array_add(words, g_strconcat(word, "=", NULL));
		} else if (word[1] && strchr("cFmeoj", word[1]) && word[2]) {
			g_ptr_array_add(words, g_strndup(word, 2));
			g_ptr_array_add(words, g_strdup(word + 2));
		} else {
			g_ptr_array_add(words, g_strdup(word));
			if (!is_flag(word) && !strchr(word, '=') && argv[1])
				g_ptr_array_add(words, g_strdup(*++argv));
		}
	}
	for (; *argv; argv++)
		g_ptr_array_add(words, g_strdup(*argv));
	g_ptr_array_add(words, NULL);
	return (GStrv)g_ptr_array_free(words, false);
}

/* A number of @unit bytes, or of those that B, K, M or G after it stand for. */
static bool read_size(const char *option, const char *text, uint64_t unit, uint64_t most,
		      uint64_t *bytes, GError **error)
{
	static const char suffixes[] = "BKMG";
	const size_t digits = strspn(text, G_CSET_DIGITS);
	const char *suffix = text[digits] ? strchr(suffixes, g_ascii_toupper(text[digits])) : NULL;
	g_autofree char *number = g_strndup(text, digits);

	if (suffix)
		unit = UINT64_C(1) << 10 * (suffix - suffixes);
	if (!text[digits + !!suffix] && unit <= most &&
	    g_ascii_string_to_unsigned(number, 10, 1, most / unit, bytes, NULL)) {
		*bytes *= unit;
		return true;
	}
	g_set_error(error, INPUT_ERROR, 0,
		    "%s takes a size from 1 to %" G_GUINT64_FORMAT "K, not \"%s\"", option,
		    most >> 10, text);
	return false;
}

static bool read_pages(const char *option, const char *text, uint64_t most, uint64_t *pages,
		       GError **error)
{
	uint64_t bytes;

	if (!text || !*text)
		return true;
	if (!read_size(option, text, PAGE_SIZE, most, &bytes, error))
		return false;
	for (*pages = 1; *pages * PAGE_SIZE < bytes;)
		*pages *= 2;
	return true;
}

static bool read_buffers(struct record_request *request, const struct texts *texts, GError **error)
{
	g_auto(GStrv) sizes = g_strsplit(texts->pages ? texts->pages : ",", ",", 2);
	const char *snapshot = texts->snapshot ? texts->snapshot : "";

	request->snapshot = texts->snapshot != NULL;
	request->snapshot_on_exit = *snapshot == 'e';
	snapshot += request->snapshot_on_exit;
	return read_pages("-m", sizes[0], MOST_DATA_BYTES, &request->data_pages, error) &&
	       read_pages("-m, after the comma,", sizes[0] ? sizes[1] : NULL, MOST_AUX_BYTES,
			  &request->aux_pages, error) &&
	       (!*snapshot || read_size("--snapshot", snapshot, 1, MOST_AUX_BYTES,
					&request->snapshot_size, error)) &&
	       (!texts->aux_sample ||
		read_size("--aux-sample", *texts->aux_sample ? texts->aux_sample : "4K", 1,
			  MOST_AUX_SAMPLE, &request->aux_sample_size, error));
}

static bool read_rate(const char *option, const char *text, uint64_t *rate, GError **error)
{
	return !text || suite_options_number(option, text, 1, MOST_RATE, rate, error);
}

static bool read_branch_filter(const char *text, uint64_t *filter, GError **error)
{
	g_auto(GStrv) words = g_strsplit(text, ",", 0);
	g_autofree char *known = branch_filter_words(UINT64_MAX);

	if (!*words)
		return input_fail(error, "-j takes a list of these: %s", known);
	for (GStrv word = words; *word; word++) {
		if (!branch_filter_bit(*word))
			return input_fail(error, "unknown branch filter \"%s\"; there are %s",
					  *word, known);
		*filter |= branch_filter_bit(*word);
	}
	/* perf takes privilege levels alone for -b. */
	if (!(*filter & ~PERF_SAMPLE_BRANCH_PLM_ALL))
		*filter = PERF_SAMPLE_BRANCH_ANY;
	return true;
}

static bool read_branches(struct record_request *request, const struct texts *texts, GError **error)
{
	const char *filter = texts->branch_filters ? *texts->branch_filters
			     : texts->any_branch   ? "any"
			     : texts->call_graph   ? "u,stack,no_flags,no_cycles,hw_index"
						   : NULL;

	request->call_graph = texts->call_graph != NULL;
	return !filter || read_branch_filter(filter, &request->branch_filter, error);
}

static const char *conflict(const struct record_options *options, const struct texts *texts)
{
	if (!*options->program)
		return "give the program to record, as in `drypmu record -- ls -l`";
	if (texts->period && texts->frequency)
		return "give either -c or -F, not both";
	if (texts->snapshot && texts->aux_sample)
		return "give either --snapshot or --aux-sample, not both";
	if (texts->any_branch && texts->branch_filters)
		return "give either --branch-any (-b) or --branch-filter (-j), not both";
	if (texts->branch_filters && texts->branch_filters[1])
		return "give -j once, with commas between its filters";
	if (texts->call_graph && !g_str_equal(texts->call_graph, "lbr"))
		return "--call-graph takes only lbr: a recording lacks the program's registers and stack";
	if (texts->call_graph && (texts->any_branch || texts->branch_filters))
		return "--call-graph lbr needs the branch records for itself; leave out -b and -j";
	if (g_strcmp0(options->output, "-") == 0)
		return "-o takes a file: the program keeps the standard output";
	return NULL;
}

static bool read_texts(struct record_options *options, const struct texts *texts, GError **error)
{
	struct record_request *request = &options->request;
	char *usual[2] = { 0 };

	if (conflict(options, texts)) {
		g_set_error_literal(error, INPUT_ERROR, 0, conflict(options, texts));
		return false;
	}
	options->seed = DEFAULT_SEED;
	if (!read_branches(request, texts, error))
		return false;
	usual[0] = request->branch_filter ? "cycles:u" : "intel_pt//u";
	return event_list_parse(request, texts->events ? texts->events : usual, error) &&
	       read_rate("-c", texts->period, &request->period, error) &&
	       read_rate("-F", texts->frequency, &request->frequency, error) &&
	       read_buffers(request, texts, error) &&
	       (!texts->seed ||
		suite_options_number("--seed", texts->seed, 0, UINT64_MAX, &options->seed, error));
}

static void add_defaults(struct record_options *options, char **argv)
{
	struct record_request *request = &options->request;
	const struct pmu *pmu = pmu_of_event(request->events[0], NULL);
	g_autoptr(GStrvBuilder) line = g_strv_builder_new();

	if (!request->cpu)
		request->cpu = g_strdup(pmu && pmu->recording ? pmu->recording->cpu : "skylake");
	if (!options->output)
		options->output = g_strdup("perf.data");
	request->version = g_strdup("drypmu " CONFIG_VERSION);
	g_strv_builder_add(line, "drypmu");
	g_strv_builder_addv(line, (const char **)argv);
	request->command_line = g_strv_builder_end(line);
}

static void add_entries(GOptionContext *context, struct record_options *options,
			struct texts *texts)
{
	struct record_request *request = &options->request;
	const GOptionEntry entries[] = {
		{ "cpu", 0, 0, G_OPTION_ARG_FILENAME, &request->cpu,
		  "This profile or CPUID dump (default: skylake, or zen4 for IBS)", "NAME|FILE" },
		{ "event", 'e', 0, G_OPTION_ARG_FILENAME_ARRAY, &texts->events,
		  "As for perf; may be repeated (default: intel_pt//u, or cycles:u for branch stacks)",
		  "EVENT" },
		{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
		  "Write this file (default: perf.data)", "FILE" },
		{ "count", 'c', 0, G_OPTION_ARG_STRING, &texts->period, "Sample at this period",
		  "N" },
		{ "freq", 'F', 0, G_OPTION_ARG_STRING, &texts->frequency,
		  "Sample N times a simulated second (default: 4000)", "N" },
		{ "mmap-pages", 'm', 0, G_OPTION_ARG_STRING, &texts->pages,
		  "Sizes of the buffer and the AUX area (default: 128,1024)", "PAGES[,PAGES]" },
		{ "filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->filters,
		  "Trace only this, such as 'filter main @ ./a.out'", "FILTER" },
		{ "snapshot", 'S', 0, G_OPTION_ARG_STRING, &texts->snapshot,
		  "Save the latest trace at each SIGUSR2, and with e at the end", "[e][SIZE]" },
		{ "aux-sample", 0, 0, G_OPTION_ARG_STRING, &texts->aux_sample,
		  "Put the latest trace into each sample (default: 4K)", "[SIZE]" },
		{ "branch-any", 'b', 0, G_OPTION_ARG_NONE, &texts->any_branch,
		  "Put the latest taken branches into samples", NULL },
		{ "branch-filter", 'j', 0, G_OPTION_ARG_STRING_ARRAY, &texts->branch_filters,
		  "The same for some branches, such as any_call,u", "FILTERS" },
		{ "call-graph", 0, 0, G_OPTION_ARG_STRING, &texts->call_graph,
		  "Put call stacks from the branch records into samples", "lbr" },
		{ "per-thread", 0, 0, G_OPTION_ARG_NONE, &request->per_thread,
		  "Record the first thread only", NULL },
		{ "data", 'd', 0, G_OPTION_ARG_NONE, &request->data_addresses,
		  "Put data addresses and sources into samples", NULL },
		{ "weight", 'W', 0, G_OPTION_ARG_NONE, &request->weights,
		  "Put latencies into samples", NULL },
		{ "raw-samples", 'R', 0, G_OPTION_ARG_NONE, &request->raw_samples,
		  "Put raw data into samples, as IBS always does", NULL },
		{ "quiet", 'q', 0, G_OPTION_ARG_NONE, &options->quiet,
		  "Print only warnings and errors", NULL },
		{ "seed", 0, 0, G_OPTION_ARG_STRING, &texts->seed,
		  "Vary what hardware is free to vary (default: 1)", "N" },
		{ 0 },
	};

	g_option_context_add_main_entries(context, entries, NULL);
	kernel_options_add(&options->kernel, context);
}

bool record_options_parse(struct record_options *options, char **argv, GError **error)
{
	g_autoptr(GOptionContext) context = g_option_context_new("[--] PROGRAM [ARGUMENT...]");
	g_auto(GStrv) words = spell_out(argv);
	struct texts texts = { 0 };
	bool good;

	g_option_context_set_summary(
		context,
		"Runs an x86-64 program under valgrind, with Linux's driver on a model of the\n"
		"PMU, and writes a perf.data for `perf script` or `perf report`. The exit\n"
		"status is the program's, unless the recording fails.");
	g_option_context_set_strict_posix(context, true);
	add_entries(context, options, &texts);
	options->program = command_parse(context, words, error);
	good = options->program && read_texts(options, &texts, error);
	if (good)
		add_defaults(options, argv);
	g_strfreev(texts.events);
	g_strfreev(texts.branch_filters);
	g_free(texts.call_graph);
	g_free(texts.period);
	g_free(texts.frequency);
	g_free(texts.pages);
	g_free(texts.snapshot);
	g_free(texts.aux_sample);
	g_free(texts.seed);
	return good;
}

void record_options_clear(struct record_options *options)
{
	record_request_clear(&options->request);
	g_strfreev(options->program);
	g_strfreev(options->filters);
	g_free(options->output);
	kernel_options_clear(&options->kernel);
}
