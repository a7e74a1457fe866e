// SPDX-License-Identifier: GPL-2.0-only
/*
 * Usage: decode-blocks TRACE CODE ADDRESS...
 * Reads a saved PT trace with libipt's block decoder. Prints its instructions, and the seconds that
 * the decoding alone took.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <glib.h>
#include <intel-pt.h>

/* Returns why it stopped. */
static int decode(struct pt_block_decoder *decoder, uint64_t *instructions)
{
	int status = pt_blk_sync_forward(decoder);

	while (status >= 0) {
		struct pt_block block = { 0 };
		struct pt_event event;

		if (status & pts_event_pending)
			status = pt_blk_event(decoder, &event, sizeof(event));
		else
			status = pt_blk_next(decoder, &block, sizeof(block));
		*instructions += block.ninsn;
	}
	return status;
}

int main(int argc, char **argv)
{
	struct pt_image_section_cache *sections = pt_iscache_alloc(NULL);
	struct pt_block_decoder *decoder;
	g_autofree char *trace = NULL;
	uint64_t instructions = 0;
	struct pt_config config;
	gint64 start;
	size_t size;
	int status;

	if (argc < 4 || !g_file_get_contents(argv[1], &trace, &size, NULL)) {
		fputs("Usage: decode-blocks TRACE CODE ADDRESS...\n", stderr);
		return EXIT_FAILURE;
	}
	pt_config_init(&config);
	config.begin = (uint8_t *)trace;
	config.end = config.begin + size;
	config.errata.bdm70 = 1;
	decoder = pt_blk_alloc_decoder(&config);
	for (int i = 3; i < argc; i++)
		pt_image_add_cached(pt_blk_get_image(decoder), sections,
				    pt_iscache_add_file(sections, argv[2], 0, UINT64_MAX,
							strtoull(argv[i], NULL, 0)),
				    NULL);
	start = g_get_monotonic_time();
	status = decode(decoder, &instructions);
	printf("%" PRIu64 " %.3f\n", instructions,
	       (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
	pt_blk_free_decoder(decoder);
	pt_iscache_free(sections);
	if (status != -pte_eos)
		fprintf(stderr, "decode-blocks: %s\n", pt_errstr(pt_errcode(status)));
	return status == -pte_eos ? EXIT_SUCCESS : EXIT_FAILURE;
}
