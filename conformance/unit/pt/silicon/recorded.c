// SPDX-License-Identifier: GPL-2.0-only
/* Checks every *.pt in $DRYPMU_REAL_TRACES. The settings are inferred from each trace. */
#include <stdio.h>
#include <stdlib.h>

#include "conformance/unit/pt/silicon/figures.h"

#define EXIT_SKIP 77
#define SHORTEST_PERIOD 2048
#define LONGEST_PERIOD 65536
/* Leaf 15H of every profile is a number of halves below this. */
#define MOST_HALVES 1024

/* The second PSB lags by less than a period. Without one, assume the most lenient period. */
static size_t psb_period(const struct packet *first)
{
	const struct packet *second = packet_after(first, ~PSB);
	size_t period = LONGEST_PERIOD;

	while (second->kind == PSB && period > SHORTEST_PERIOD && period > second->offset)
		period /= 2;
	return period;
}

/* PIP shows that the kernel is traced, and a PGD with an IP that a filter is set. */
static bool is_unfiltered(const struct packet *packet)
{
	bool kernel = false, user = false;

	for (; packet->kind != EDGE; packet++) {
		if (packet->kind == PGD && !packet_is_bare_pgd(packet))
			return false;
		kernel |= packet->kind == PIP;
		user |= packet->kind == TIP && !(packet->ip >> 63);
	}
	return kernel && user;
}

/* The first ratio that the first TMA fits. The other TMAs then test it. */
static void find_ratio(const struct packet *first, struct tracing *tracing)
{
	const struct packet *tma = packet_after(first, ~TMA);

	tracing->tsc_denominator = 2;
	tracing->tsc_numerator = 2;
	while (tma->kind == TMA && tracing->tsc_numerator < MOST_HALVES &&
	       !silicon_tma_fits(tma, tracing))
		tracing->tsc_numerator++;
}

static bool check_packets(const char *name, const GArray *packets)
{
	const struct packet *first = &g_array_index(packets, struct packet, 1);
	struct tracing tracing = {
		.psb_period = psb_period(first),
		.every_cyc = packet_after(first, ~CYC)->kind == CYC,
		.unfiltered = is_unfiltered(first),
	};
	g_autofree char *report = NULL;

	find_ratio(first, &tracing);
	report = silicon_check(packets, &tracing);
	figures_print(name, packets, &tracing);
	printf("  taken as %s, %s CYC, leaf 15H %u/%u\n%s",
	       tracing.unfiltered ? "unfiltered" : "filtered",
	       tracing.every_cyc ? "with" : "without", tracing.tsc_numerator,
	       tracing.tsc_denominator, report);
	return !*report;
}

static bool check_file(const char *folder, const char *name)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);
	g_autoptr(GArray) packets = NULL;
	g_autoptr(GError) error = NULL;
	g_autofree char *bytes = NULL;
	gsize size;

	if (!g_file_get_contents(path, &bytes, &size, &error)) {
		fprintf(stderr, "%s\n", error->message);
		return false;
	}
	packets = packets_read((const uint8_t *)bytes, size);
	if (!packets)
		fprintf(stderr, "%s is not whole PT packets that begin with a PSB\n", path);
	return packets && check_packets(name, packets);
}

int main(void)
{
	const char *folder = getenv("DRYPMU_REAL_TRACES"), *name;
	unsigned int traces = 0, failures = 0;
	g_autoptr(GError) error = NULL;
	g_autoptr(GDir) files = NULL;

	if (!folder || !*folder) {
		puts("DRYPMU_REAL_TRACES names no folder of recorded traces");
		return EXIT_SKIP;
	}
	files = g_dir_open(folder, 0, &error);
	if (!files) {
		fprintf(stderr, "%s\n", error->message);
		return EXIT_FAILURE;
	}
	while ((name = g_dir_read_name(files))) {
		if (!g_str_has_suffix(name, ".pt"))
			continue;
		traces++;
		failures += !check_file(folder, name);
	}
	if (!traces)
		fprintf(stderr, "%s has no *.pt\n", folder);
	return traces && !failures ? EXIT_SUCCESS : EXIT_FAILURE;
}
