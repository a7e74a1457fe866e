/* SPDX-License-Identifier: GPL-2.0-only */
/* What case_state.c shares with the files that have its rules. */
#ifndef DRYPMU_TOOLS_EXPLORE_STATE_RULE_H
#define DRYPMU_TOOLS_EXPLORE_STATE_RULE_H

#include "tools/explore/case_state.h"

struct state_rule {
	const char *verb;
	/* False if @step cannot be taken, and then @state is thrown away. Its names exist. */
	bool (*take)(struct case_state *state, cJSON *step);
};

/* Each ends with a NULL verb. */
extern const struct state_rule state_event_rules[], state_buffer_rules[], state_task_rules[];

static inline void state_set_name(char name[STATE_NAME_SIZE], const char *text)
{
	g_strlcpy(name, text, STATE_NAME_SIZE);
}

/* state_events.c: the event that @key of @step names, or NULL. */
struct open_event *state_event_of(struct case_state *state, const cJSON *step, const char *key);

/* state_buffers.c: the part of an "open" @step that is about the buffers of its new @event. */
bool state_take_buffers(struct case_state *state, struct open_event *event, const cJSON *step);
void state_forget_mappings(struct case_state *state, int process);

#endif
