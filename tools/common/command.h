/* SPDX-License-Identifier: GPL-2.0-only */
/* The subcommands of drypmu, and what they share. */
#ifndef DRYPMU_TOOLS_COMMON_COMMAND_H
#define DRYPMU_TOOLS_COMMON_COMMAND_H

#include <glib.h>
#include <stdbool.h>

#include "conformance/input/catalog.h"

/* Each gets the arguments from its own name on, and returns the exit status. */
int command_run(char **argv);
int command_cpus(char **argv);
int command_regen(char **argv);
int command_coverage(char **argv);
int command_review(char **argv);
int command_mutate(char **argv);
int command_explore(char **argv);
int command_record(char **argv);
int command_cache(char **argv);
int command_schema(char **argv);

/* Parses the options in @argv. Returns the other words, or NULL for bad input. */
GStrv command_parse(GOptionContext *context, char **argv, GError **error);

/* Prints a note if an option is given twice with different values. The last one counts. */
void command_note_repeats(char **argv);

/* Prints a note about input that has no effect, but does no harm. */
void command_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Makes the folder that the user named for output. Failure counts as bad input. */
bool command_prepare_folder(const char *folder, GError **error);

/* Prints @error, and returns the exit status that it calls for. */
int command_fail(const GError *error);

typedef struct catalog Catalog;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)

#endif
