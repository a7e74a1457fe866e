/* SPDX-License-Identifier: GPL-2.0-only */
/* Events in words, for --log and for failures. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_LOG_H
#define DRYPMU_CONFORMANCE_HARNESS_LOG_H

#include "conformance/harness/harness.h"

void log_hardware(struct harness *harness, const struct sim_event *event);
void log_kernel(struct harness *harness, const struct linux_event *event);

/* Such as "WRMSR IA32_RTIT_CTL {TraceEn OS}". */
char *log_describe_access(const struct sim_event *event);
/* The same, with @value in place of the decoded fields. */
char *log_describe_access_of(const struct sim_event *event, const char *value);
const char *log_fault_name(const struct sim_machine *machine);
/* Such as "intel_pt add(START)". */
char *log_describe_call(const struct linux_call *call);

/* Both end with NULL. */
extern const char *const log_callback_names[];
/* By bit number. */
extern const char *const log_callback_flag_names[];

#endif
