/* SPDX-License-Identifier: GPL-2.0-only */
/* The figures of each file and what is left over in it, and how the terminal shows them. */
#ifndef DRYPMU_TOOLS_COVERAGE_TABLE_H
#define DRYPMU_TOOLS_COVERAGE_TABLE_H

#include "tools/gcov/counts.h"
#include "tools/gcov/objects.h"
#include "tools/kernel/kernel.h"

struct table_row {
	const char *name;
	const struct file_counts *file; /* NULL in a row that sums several files */
	bool is_target;			/* a driver, or a file of perf's core */
	struct totals totals;
};

struct missed_function {
	char *name;
	unsigned int line; /* its first with code */
	struct ratio lines;
	GArray *unrun;	 /* struct line_range, which may span lines without code */
	GArray *partial; /* struct line_range, each one line that ran without taking every branch */
};

/* A struct table_row for each .c file, the targets first; one for all headers; and the total. */
GArray *table_rows(const struct counts *counts);

/*
 * A struct missed_function for each function of @file that has lines or branches left over.
 * NULL if the source cannot be read.
 */
GArray *table_missed(const struct file_counts *file, const struct kernel_build *build);

/* As genhtml rounds: only all is 100.0%, and only none is 0.0%. @ratio must not be 0/0. */
double table_percentage(struct ratio ratio);

void table_print(const struct counts *counts);

/* The functions of the targets that have lines or branches left over. */
void table_print_missed(const struct counts *counts, const struct kernel_build *build);

#endif
