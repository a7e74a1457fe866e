/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Runs each test in a scratch directory that holds a tiny kernel in tree/, a stand-in for drypmu's
 * own files in data/ and the cache in cache/.
 *
 * The stand-in runner.mk "compiles" by copying, and fails on a line with "#error". Its runner is
 * the text of its inputs, so a test can read what went into it.
 */
#ifndef DRYPMU_TOOLS_TESTS_KERNEL_FIXTURE_H
#define DRYPMU_TOOLS_TESTS_KERNEL_FIXTURE_H

#include <stdbool.h>

#include "conformance/unit/test.h"
#include "tools/kernel/kernel.h"
#include "tools/process/spawn.h"

#define PT_C "arch/x86/events/intel/pt.c"
#define CORE_C "kernel/events/core.c"

/* A patch for a file that has one line. */
#define DIFF(path, old, new) "--- a/" path "\n+++ b/" path "\n@@ -1 +1 @@\n-" old "\n+" new "\n"

void fixture_set_up(void);
void fixture_tear_down(void);

/* The argv of a spawn_request that runs @script. */
#define SH(script) ((const char *const[]){ "sh", "-c", script, NULL })

/* Writes a file, and the directories above it. */
void put(const char *path, const char *text);
bool contains(const char *path, const char *text);

/* The command has to succeed. */
void shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* What builds start from. It has no_sandbox set, since the sandbox hides the steps and the hook. */
extern struct kernel_options fixture_options;

/* @patches are file names with spaces between them, or NULL. */
struct kernel_build *build_ok(const char *kernel, const char *patches);
void build_fails(const char *kernel, const char *patches, int status, const char *words);

bool in_view(const struct kernel_build *build, const char *path);

/* Asserts what runner.mk has done since the last call, such as "configure pt.c link ". */
void assert_steps(const char *expected);

/* Builds tree/ once, and forgets the steps. */
struct kernel_build *build_first(void);

/* @start gets a descriptor, on which its processes say that they run, and which they hold open. */
void assert_none_outlives_parent(struct spawn_child *(*start)(int fd), int fatal_signal);

/* Puts tree/ under git, with the tag "base". */
void make_repository(void);

/* Runs a command in tree/, and commits what it did. */
void commit(const char *subject, const char *command);

#endif
