// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "conformance/input/spelling.h"
#include "conformance/suite/report.h"
#include "tools/common/command.h"
#include "tools/config.h"

static const struct command {
	const char *name;
	int (*run)(char **argv);
	const char *summary;
} commands[] = {
	{ "run", command_run, "Run cases on the hardware models and Linux's drivers" },
	{ "coverage", command_coverage, "Measure which lines of the kernel the cases reach" },
	{ "review", command_review, "Say what each patch of a series breaks, fixes and changes" },
	{ "mutate", command_mutate, "Measure which bugs and small changes the cases catch" },
	{ "explore", command_explore, "Make up cases at random, and shrink those that fail" },
	{ "record", command_record, "Trace or sample a real program, and write a perf.data" },
	{ "cpus", command_cpus, "List the CPU profiles, or what the drivers publish for one" },
	{ "cache", command_cache, "List or remove the cached kernel builds" },
	{ "schema", command_schema, "Print the JSON Schema of vectors or CPU profiles" },
	{ "regen", command_regen, "Rewrite the generated vectors in ./vectors" },
};

static void print_usage(FILE *stream)
{
	fputs("Usage:\n  drypmu COMMAND [OPTION...]\n  drypmu --version\n\n"
	      "Runs Linux's unmodified perf drivers on models of the hardware.\n\n"
	      "Commands:\n",
	      stream);
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		fprintf(stream, "  %-10s%s\n", commands[i].name, commands[i].summary);
	fputs("\n`drypmu COMMAND --help` describes each.\n", stream);
}

static int reject_command(const char *word)
{
	const char *known[G_N_ELEMENTS(commands) + 3] = { "--help", "--version" };
	g_autofree char *complaint = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		known[i + 2] = commands[i].name;
	complaint = spelling_complaint(*word == '-' ? "option" : "command", word, known);
	fprintf(stderr, "drypmu: %s\n`drypmu --help` lists the commands.\n", complaint);
	return STATUS_BAD_INPUT;
}

static int dispatch(char **argv)
{
	const char *word = argv[0];

	if (strcmp(word, "--version") == 0) {
		puts("drypmu " CONFIG_VERSION);
		return STATUS_GOOD;
	}
	if (strcmp(word, "help") == 0 && argv[1])
		return dispatch((char *[]){ argv[1], "--help", NULL });
	if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
		print_usage(stdout);
		return STATUS_GOOD;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
		if (strcmp(word, commands[i].name) == 0) {
			g_autofree char *name = g_strconcat("drypmu ", word, NULL);

			g_set_prgname(name);
			return commands[i].run(argv);
		}
	}
	return reject_command(word);
}

int main(int argc, char **argv)
{
	int status;

	/* Only the character set, for GLib's help text: reports are the same in every locale. */
	setlocale(LC_CTYPE, "");
	/* A pipe or file must not get a closed standard stream's number. Writes still fail. */
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0)
			open("/dev/null", O_RDONLY);
	/* If the caller has left it ignored, no child could be waited for. */
	signal(SIGCHLD, SIG_DFL);
	if (argc < 2) {
		print_usage(stderr);
		return STATUS_BAD_INPUT;
	}
	status = dispatch(argv + 1);
	if (fflush(stdout) == 0 && !ferror(stdout))
		return status;
	fputs("drypmu: cannot write all of the output\n", stderr);
	return status == STATUS_GOOD ? STATUS_CANNOT_JUDGE : status;
}
