/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A work folder in the cache, locked while it is open.
 *
 * What holds for a folder is recorded in stamps, which are small files. A stamp is removed before
 * anything makes it untrue and written once it is true again, so a kill can only cost time.
 */
#ifndef DRYPMU_TOOLS_KERNEL_WORK_H
#define DRYPMU_TOOLS_KERNEL_WORK_H

#include <glib.h>
#include <stdbool.h>

#include "tools/kernel/mirror.h"
#include "tools/process/spawn.h"
#include "tools/process/temp_cleaner.h"

/* The runner is up to date. Holds a name that no other build has. */
#define STAMP_BUILT "built"

/*
 * CONFINED: obj/ and build/ were written in the sandbox. SUSPECT: the sources have changed since,
 * so a build outside the sandbox must not reuse those files.
 */
#define STAMP_CONFINED "confined"
#define STAMP_SUSPECT "suspect"

#define WORK_LOG "log"

struct work {
	char *dir;
	int lock_fd;

	/* For the opener to set. */
	bool sandboxed;
	const char *linked_sources; /* the folder that links in src/ lead to, or NULL */
};

/* Creates the folder @name if need be, and waits until no other run has it open. */
struct work *work_open(const char *name, GError **error);

/* Returns NULL at once if another run has it open. */
struct work *work_try_open(const char *name);
void work_close(struct work *work);

typedef struct work Work;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Work, work_close)

char *work_path(const struct work *work, const char *name);
bool work_has(const struct work *work, const char *name);

/* Removes a file or directory in one step: a kill does not leave part of it. */
bool work_discard(const struct work *work, const char *name, GError **error);

/* Copies, in order and with their times, those of the NULL-ended @names that only @from has. */
bool work_copy(const struct work *from, const struct work *to, const char *const *names,
	       GError **error);

/* Returns NULL if the file is missing or empty. */
char *work_read(const struct work *work, const char *name);
bool work_stamp_is(const struct work *work, const char *name, const char *text);
bool work_set_stamp(const struct work *work, const char *name, const char *text, GError **error);

/* These discard what make would not know to be stale. They fit mirror.before_change. */
bool work_before_kernel_change(void *work, const char *path, enum mirror_change change,
			       GError **error);
bool work_before_drypmu_change(void *work, const char *path, enum mirror_change change,
			       GError **error);

/*
 * Runs a program in the folder with a clean environment, its output replacing the file
 * @output. Returns the status as waitpid() gives it, or -1 with @error set.
 */
int work_run(const struct work *work, const char *output, const char *const *argv,
	     const char *const *settings, GError **error);

/* Likewise into WORK_LOG, for a step that patches affect. A sandbox can write to @mounts. */
int work_run_confined(const struct work *work, const char *const *argv, const char *const *settings,
		      const struct spawn_mount *mounts, GError **error);

/* The lines of the log, made printable. */
char **work_log_lines(const struct work *work);

#endif
