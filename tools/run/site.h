/* SPDX-License-Identifier: GPL-2.0-only */
/* From the return addresses of a remark to the line of kernel code behind it. */
#ifndef DRYPMU_TOOLS_RUN_SITE_H
#define DRYPMU_TOOLS_RUN_SITE_H

#include "conformance/runner/case.h"

struct sites;

/* @runner is not position independent. It is read at the first lookup. */
struct sites *sites_new(const char *runner);
void sites_free(struct sites *sites);

/*
 * "arch/x86/events/intel/pt.c:428 pt_config_start": the innermost frame, inlined or not, in a .c
 * file under arch/ or kernel/. NULL if there is none inside the current interrupt. The string
 * lasts as long as @data, a struct sites.
 */
const char *sites_find(void *data, const struct remark *remark);

#endif
