/* SPDX-License-Identifier: GPL-2.0-only */
/* The values of -e: events with commas between them, and groups such as {a,b}:u. */
#ifndef DRYPMU_TOOLS_RECORD_EVENT_LIST_H
#define DRYPMU_TOOLS_RECORD_EVENT_LIST_H

#include "conformance/record/request.h"

/* Sets the events and groups of @request. */
bool event_list_parse(struct record_request *request, char **lists, GError **error);

#endif
