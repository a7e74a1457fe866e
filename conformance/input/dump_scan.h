/* SPDX-License-Identifier: GPL-2.0-only */
/* Extracts the leaves and MSRs from the text of `cpuid -r` or AIDA64, and ignores all else. */
#ifndef DRYPMU_CONFORMANCE_INPUT_DUMP_SCAN_H
#define DRYPMU_CONFORMANCE_INPUT_DUMP_SCAN_H

#include <glib.h>

#include "models/identity.h"

/* Only leaves and MSRs that drypmu uses. An identity for which the text has nothing is empty. */
struct dump_scan {
	struct dry_identity first; /* the leaves of the first CPU */
	struct dry_identity other; /* those of the first CPU of another core type */
	struct dry_identity msrs;  /* the first reading of each */
};

/* Returns 0, or the number of a line on which such a leaf or MSR is cut short or garbled. */
unsigned int dump_scan(const GString *text, struct dump_scan *scan);

#endif
