// SPDX-License-Identifier: GPL-2.0-only
/* `drypmu cpus` */
#include <stdio.h>
#include <string.h>

#include "conformance/suite/description.h"
#include "conformance/suite/execution.h"
#include "conformance/suite/report.h"
#include "tools/common/command.h"
#include "tools/common/launcher.h"
#include "tools/compare/site.h"
#include "tools/kernel/kernel.h"
#include "tools/util/error.h"
#include "tools/util/paths.h"

static void list_profiles(const GPtrArray *profiles)
{
	int width = 0;

	for (guint i = 0; i < profiles->len; i++) {
		const struct profile *profile = profiles->pdata[i];

		width = MAX(width, (int)strlen(profile->name));
	}
	for (guint i = 0; i < profiles->len; i++) {
		const struct profile *profile = profiles->pdata[i];

		printf("%-*s  %s\n", width, profile->name, profile->about);
	}
}

static void print_attribute(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const struct trial *trial,
			    const struct message *message)
{
	puts(message->text);
}

static void print_trouble(void *data, const struct outcome *outcome)
{
	g_autoptr(GPtrArray) shown = outcome_shown(outcome);
	int *status = data;

	fflush(stdout);
	for (guint i = 0; i < shown->len; i++) {
		const struct failure *failure = shown->pdata[i];

		fprintf(stderr, "drypmu: %s: %s\n",
			failure_place(failure)->text ?: outcome->trial->profile->name,
			failure->message.text);
	}
	if (outcome_verdict(outcome) == VERDICT_FAIL)
		*status = STATUS_FAILURE;
	else if (shown->len)
		*status = STATUS_CANNOT_JUDGE;
}

static int describe(const struct profile *profile, const struct kernel_build *build)
{
	g_autoptr(GArray) no_findings = g_array_new(false, false, sizeof(struct finding));
	struct locator *sites = sites_new(build->runner);
	const struct runner_launcher launcher = launcher_for(build);
	int status = STATUS_GOOD;

	execution_run(&(struct execution){
		.trials = &(struct trial){ description_case(), profile },
		.count = 1,
		.seed = DEFAULT_SEED,
		.launcher = &launcher.launcher,
		.runner = build->runner,
		.jobs = 1,
		.locator = sites,
		.judge = &(struct judge){ .findings = no_findings },
		.take_log = print_attribute,
		.take_outcome = print_trouble,
		.data = &status,
	});
	sites_free(sites);
	return status;
}

static int show(const char *argument, const struct kernel_options *options)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(Catalog) catalog = catalog_load(paths_data_dir(), &error);
	const struct profile *profile =
		catalog && argument ? catalog_profile(catalog, argument, &error) : NULL;
	g_autoptr(KernelBuild) build = profile ? kernel_build(options, &error) : NULL;

	if (catalog && !argument) {
		list_profiles(catalog->profiles);
		return STATUS_GOOD;
	}
	return build ? describe(profile, build) : command_fail(error);
}

int command_cpus(char **argv)
{
	g_autoptr(GOptionContext) context = g_option_context_new("[NAME|FILE]");
	struct kernel_options options = { 0 };
	g_autoptr(GError) error = NULL;
	g_auto(GStrv) words = NULL;
	int status;

	g_option_context_set_summary(
		context, "Lists the CPU profiles. Given one, prints what Linux's drivers publish\n"
			 "for it in sysfs, as lines such as intel_pt/caps/mtc=1. A FILE is a JSON\n"
			 "profile, the output of `cpuid -r`, or AIDA64's CPUID dump as text.");
	kernel_options_add(&options, context);
	words = command_parse(context, argv, &error);
	if (words && g_strv_length(words) > 1)
		bad_input(&error, "give `drypmu cpus` one profile at a time");
	else if (words && !*words && (options.kernel || options.commit || options.patches))
		bad_input(&error,
			  "the list of profiles does not depend on a kernel; name a profile, as in "
			  "`drypmu cpus skylake`");
	else if (words)
		command_note_repeats(argv);
	status = words && !error ? show(words[0], &options) : command_fail(error);
	kernel_options_clear(&options);
	return status;
}
