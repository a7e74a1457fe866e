/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What drypmu and a runner say to each other, one line at a time. The runner answers each job
 * with its messages and then PROTOCOL_END. A job holds all it needs, so a runner opens no files.
 */
#ifndef DRYPMU_CONFORMANCE_PROTOCOL_WIRE_H
#define DRYPMU_CONFORMANCE_PROTOCOL_WIRE_H

#include <limits.h>

#include <glib.h>

#include "conformance/protocol/job.h"

#define PROTOCOL_END "{\"end\":true}"
/* A pipe takes this much in one piece, so a case that is killed leaves no half line. */
#define PROTOCOL_MESSAGE_SIZE PIPE_BUF

/* Appends one line, with its newline. */
void protocol_write_job(GString *out, const struct job *job);
/* Returns the tree that @job points into, or NULL if @line is no job. */
cJSON *protocol_read_job(const char *line, struct job *job);

/* Returns the line's length. Cuts long strings short. Safe in a signal handler. */
size_t protocol_write_message(char line[PROTOCOL_MESSAGE_SIZE], const struct message *message);
/* Returns the tree that @message points into, or NULL. Its strings are valid UTF-8. */
cJSON *protocol_read_message(const char *line, struct message *message);

/* Says how a process ended, from its wait status. Free it with g_free(). */
char *describe_wait_status(const char *process, int status);

#endif
