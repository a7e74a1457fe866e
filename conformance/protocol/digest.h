/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The kernel actions of a case in a few hundred bytes. Two digests tell whether two kernels behaved
 * alike. If not, they give a range for the first difference, and only that range has to be listed.
 */
#ifndef DRYPMU_CONFORMANCE_PROTOCOL_DIGEST_H
#define DRYPMU_CONFORMANCE_PROTOCOL_DIGEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* They lie ever further apart, and this many reach past a billion kernel actions. */
#define DIGEST_CHECKPOINTS 144

/* Starts out zeroed. */
struct digest {
	uint64_t count;
	uint64_t of_all;
	uint64_t of_results; /* of system calls alone */
	bool complete;	     /* the case ran to its end */
	unsigned int checkpoint_count;
	uint32_t checkpoints[DIGEST_CHECKPOINTS];
	uint64_t last_checkpoint; /* the count at which it was taken */
};

uint64_t digest_hash(uint64_t hash, const void *bytes, size_t size);

/* Adds one kernel action, by its hash. */
void digest_add(struct digest *digest, uint64_t action, bool is_result);

/* As one line, to be freed with g_free(). */
char *digest_format(const struct digest *digest);
bool digest_parse(struct digest *digest, const char *text);

/*
 * False if the kernel actions are the same. Otherwise the first to differ is from @first to @last.
 */
bool digest_find_difference(const struct digest *a, const struct digest *b, uint64_t *first,
			    uint64_t *last);

#endif
