// SPDX-License-Identifier: GPL-2.0-only
/*
 * An outside decoder of what --save-trace writes: it knows libipt, and nothing of drypmu. Prints
 * each taken branch, and then the totals.
 */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <intel-pt.h>

enum argument {
	TRACE = 1,
	FAMILY,
	MODEL,
	STEPPING,
	MTC_FREQ,
	NOM_FREQ,
	LEAF_15_EAX,
	LEAF_15_EBX,
	CODE,
	ADDRESSES,
};

struct totals {
	uint64_t instructions, branches;
	uint64_t first_time, last_time;
	struct pt_insn previous; /* of size 0 where the flow begins */
};

static _Noreturn void die(const char *what, const char *why)
{
	fprintf(stderr, "decode: %s: %s\n", what, why);
	exit(EXIT_FAILURE);
}

static uint64_t number(const char *text)
{
	return strtoull(text, NULL, 0);
}

static void configure(struct pt_config *config, char **argv)
{
	FILE *file = fopen(argv[TRACE], "rb");
	struct stat status;

	if (!file || fstat(fileno(file), &status) != 0)
		die(argv[TRACE], "cannot open it");
	pt_config_init(config);
	config->begin = malloc(status.st_size);
	if (!config->begin || fread(config->begin, status.st_size, 1, file) != 1)
		die(argv[TRACE], "cannot read it");
	fclose(file);
	config->end = config->begin + status.st_size;
	config->cpu = (struct pt_cpu){ pcv_intel, number(argv[FAMILY]), number(argv[MODEL]),
				       number(argv[STEPPING]) };
	pt_cpu_errata(&config->errata, &config->cpu);
	/* libipt has it only for the big cores that it knows. */
	config->errata.bdm70 = 1;
	config->mtc_freq = number(argv[MTC_FREQ]);
	config->nom_freq = number(argv[NOM_FREQ]);
	config->cpuid_0x15_eax = number(argv[LEAF_15_EAX]);
	config->cpuid_0x15_ebx = number(argv[LEAF_15_EBX]);
}

static void count(struct pt_insn_decoder *decoder, const struct pt_insn *insn,
		  struct totals *totals)
{
	const struct pt_insn *previous = &totals->previous;
	const bool falls_through = insn->ip == previous->ip + previous->size;

	if (previous->size && previous->iclass != ptic_other &&
	    !(previous->iclass == ptic_cond_jump && falls_through))
		printf("taken %016" PRIx64 " %016" PRIx64 "\n", previous->ip, insn->ip);
	totals->previous = *insn;
	totals->instructions++;
	totals->branches += insn->iclass != ptic_other;
	pt_insn_time(decoder, &totals->last_time, NULL, NULL);
	if (!totals->first_time)
		totals->first_time = totals->last_time;
}

/* From the first PSB on. Returns why it stopped. */
static int decode(struct pt_insn_decoder *decoder, struct totals *totals)
{
	int status = pt_insn_sync_forward(decoder);

	while (status >= 0) {
		struct pt_insn insn = { .iclass = ptic_error };
		struct pt_event event;

		if (status & pts_event_pending) {
			status = pt_insn_event(decoder, &event, sizeof(event));
			if (status >= 0 && event.type == ptev_enabled &&
			    !event.variant.enabled.resumed)
				totals->previous.size = 0;
			continue;
		}
		status = pt_insn_next(decoder, &insn, sizeof(insn));
		if (insn.iclass != ptic_error)
			count(decoder, &insn, totals);
	}
	return status;
}

int main(int argc, char **argv)
{
	struct pt_insn_decoder *decoder;
	struct totals totals = { 0 };
	struct pt_config config;
	int status;

	if (argc <= ADDRESSES)
		die("usage", "TRACE FAMILY MODEL STEPPING MTC NOMINAL EAX EBX CODE ADDRESS...");
	configure(&config, argv);
	decoder = pt_insn_alloc_decoder(&config);
	if (!decoder)
		die(argv[TRACE], "libipt refuses it");
	for (int i = ADDRESSES; i < argc; i++) {
		status = pt_image_add_file(pt_insn_get_image(decoder), argv[CODE], 0, UINT64_MAX,
					   NULL, number(argv[i]));
		if (status < 0)
			die(argv[CODE], pt_errstr(pt_errcode(status)));
	}
	status = decode(decoder, &totals);
	if (status != -pte_eos)
		die(argv[TRACE], pt_errstr(pt_errcode(status)));
	printf("instructions %" PRIu64 "\nbranches %" PRIu64 "\nticks %" PRIu64 "\n",
	       totals.instructions, totals.branches, totals.last_time - totals.first_time);
	pt_insn_free_decoder(decoder);
	free(config.begin);
	return EXIT_SUCCESS;
}
