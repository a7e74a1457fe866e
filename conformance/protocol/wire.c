// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/protocol/wire.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

#include "conformance/input/identity.h"

/*
 * Together, with the keys and the frames, these fit in PROTOCOL_MESSAGE_SIZE. A log has one stack.
 */
#define NAME_ROOM 100
#define TEXT_ROOM 1200
#define REASON_ROOM 500
/* The runner is not position independent, so its code has short addresses. */
#define LAST_CODE_ADDRESS 0xfffffff

/* cJSON prints 15 digits of a number if they come close enough, which changes those near 2^53. */
static void spell_numbers_exactly(cJSON *value)
{
	if (cJSON_IsNumber(value)) {
		char digits[24];

		g_snprintf(digits, sizeof(digits), "%" PRIu64, (uint64_t)value->valuedouble);
		value->type = cJSON_Raw;
		value->valuestring = cJSON_malloc(sizeof(digits));
		g_strlcpy(value->valuestring, digits, sizeof(digits));
	}
	for (cJSON *child = value->child; child; child = child->next)
		spell_numbers_exactly(child);
}

void protocol_write_job(GString *out, const struct job *job)
{
	cJSON *copy = cJSON_Duplicate(job->vector, true);
	char *vector;

	spell_numbers_exactly(copy);
	vector = cJSON_PrintUnformatted(copy);
	g_string_append_printf(out, "{\"seed\":\"0x%" PRIx64 "\",\"log\":%s,\"core_types\":[",
			       job->seed, job->log ? "true" : "false");
	identity_write(out, &job->core_types[0]);
	if (job_is_hybrid(job))
		identity_write(g_string_append_c(out, ','), &job->core_types[1]);
	g_string_append_printf(out, "],\"point\":%" PRIu64, job->point);
	g_string_append_printf(out, ",\"traces\":%s", job->traces ? "true" : "false");
	g_string_append_printf(out,
			       ",\"watch\":%u,\"first\":%" PRIu64 ",\"last\":%" PRIu64
			       ",\"all_results\":%s,\"edges\":%s,\"case\":%s}\n",
			       job->observation.kind, job->observation.first, job->observation.last,
			       job->observation.all_results ? "true" : "false",
			       job->edges ? "true" : "false", vector);
	cJSON_free(vector);
	cJSON_Delete(copy);
}

cJSON *protocol_read_job(const char *line, struct job *job)
{
	cJSON *tree = cJSON_Parse(line);
	const cJSON *first = cJSON_GetArrayItem(json_get(tree, "core_types"), 0);
	struct json_problem problem = { 0 };
	bool good;

	*job = (struct job){
		.vector = json_get(tree, "case"),
		.seed = json_get_u64(tree, "seed", 0),
		.point = json_get_u64(tree, "point", 0),
		.log = json_get_bool(tree, "log", false),
		.edges = json_get_bool(tree, "edges", false),
		.traces = json_get_bool(tree, "traces", false),
		.observation = {
			.kind = json_get_u64(tree, "watch", OBSERVE_NOTHING),
			.first = json_get_u64(tree, "first", 0),
			.last = json_get_u64(tree, "last", 0),
			.all_results = json_get_bool(tree, "all_results", false),
		},
	};
	good = json_get(job->vector, "steps") && first &&
	       identity_read(&job->core_types[0], first, &problem);
	if (good && first->next)
		good = identity_read(&job->core_types[1], first->next, &problem);
	else
		job->core_types[1] = job->core_types[0];
	if (good)
		return tree;
	g_free(problem.text);
	cJSON_Delete(tree);
	return NULL;
}

static char *put_number(char *out, uint64_t number)
{
	int shift = 60;

	out = stpcpy(out, "\"0x");
	while (shift && !(number >> shift))
		shift -= 4;
	for (; shift >= 0; shift -= 4)
		*out++ = "0123456789abcdef"[number >> shift & 0xf];
	return stpcpy(out, "\"");
}

/* A message is one line, so control characters become spaces. */
static char *put_string(char *out, const char *key, const char *text, size_t room)
{
	const char *limit;

	if (!text)
		return out;
	out = stpcpy(stpcpy(stpcpy(out, ",\""), key), "\":\"");
	for (limit = out + room; *text && out < limit; text++) {
		if (*text == '"' || *text == '\\')
			*out++ = '\\';
		*out++ = g_ascii_iscntrl(*text) ? ' ' : *text;
	}
	return stpcpy(out, *text ? "...\"" : "\"");
}

static char *put_stack(char *out, const struct stack *stack)
{
	const char *separator = "";

	out = stpcpy(out, "[");
	for (unsigned int i = 0; i < MIN(stack->count, STACK_MAX_FRAMES); i++) {
		if (stack->frames[i] > LAST_CODE_ADDRESS)
			continue;
		out = put_number(stpcpy(out, separator), stack->frames[i]);
		separator = ",";
	}
	return stpcpy(out, "]");
}

size_t protocol_write_message(char line[PROTOCOL_MESSAGE_SIZE], const struct message *message)
{
	char *out = put_number(stpcpy(line, "{\"kind\":"), message->kind);
	unsigned int stacks = message->kind == MESSAGE_LOG ? 1 : MESSAGE_STACKS;

	out = put_number(stpcpy(out, ",\"cycle\":"), message->cycle);
	out = put_number(stpcpy(out, ",\"cpu\":"), message->cpu);
	out = put_string(out, "check", message->check, NAME_ROOM);
	out = put_string(out, "rule", message->rule, NAME_ROOM);
	out = put_string(out, "step", message->step, NAME_ROOM);
	out = put_string(out, "text", message->text,
			 message->kind == MESSAGE_LOG ? MESSAGE_LOG_ROOM : TEXT_ROOM);
	out = put_string(out, "reason", message->reason, REASON_ROOM);
	out = put_string(out, "symptom", message->symptom, NAME_ROOM);
	if (message->kind == MESSAGE_FAILURE) {
		out = put_number(stpcpy(out, ",\"blame\":"), message->blame);
		out = put_number(stpcpy(out, ",\"circumstances\":"),
				 (uint64_t)message->circumstances);
		out = put_number(stpcpy(out, ",\"circumstances_high\":"),
				 message->circumstances >> 64);
	}
	if (message->point)
		out = put_number(stpcpy(out, ",\"point\":"), message->point);
	while (stacks && !message->stacks[stacks - 1].count)
		stacks--;
	out = stpcpy(out, ",\"stacks\":[");
	for (unsigned int i = 0; i < stacks; i++)
		out = put_stack(stpcpy(out, i ? "," : ""), &message->stacks[i]);
	return stpcpy(out, "]}\n") - line;
}

/* A patched runner can write what it likes, and its words end up on a terminal. */
static void disarm_strings(cJSON *tree)
{
	const cJSON *member;

	cJSON_ArrayForEach(member, tree) {
		for (char *at = member->valuestring; at && *at; at = g_utf8_next_char(at))
			if (g_unichar_iscntrl(g_utf8_get_char(at)))
				memset(at, ' ', g_utf8_next_char(at) - at);
	}
}

static void read_stack(const cJSON *list, struct stack *stack)
{
	const cJSON *frame;

	cJSON_ArrayForEach(frame, list) {
		uint64_t address;

		if (stack->count < STACK_MAX_FRAMES && json_to_u64(frame, &address))
			stack->frames[stack->count++] = address;
	}
}

cJSON *protocol_read_message(const char *line, struct message *message)
{
	g_autofree char *valid = g_utf8_make_valid(line, -1);
	cJSON *tree = cJSON_Parse(valid);
	const uint64_t kind = json_get_u64(tree, "kind", UINT64_MAX);

	if (kind > MESSAGE_LOG) {
		cJSON_Delete(tree);
		return NULL;
	}
	disarm_strings(tree);
	*message = (struct message){
		.kind = kind,
		.check = json_get_string(tree, "check", ""),
		.text = json_get_string(tree, "text", ""),
		.rule = json_get_string(tree, "rule", NULL),
		.reason = json_get_string(tree, "reason", NULL),
		.step = json_get_string(tree, "step", NULL),
		.cycle = json_get_u64(tree, "cycle", 0),
		.cpu = json_get_u64(tree, "cpu", MESSAGE_NO_CPU),
		.symptom = json_get_string(tree, "symptom", ""),
		.blame = MIN(json_get_u64(tree, "blame", BLAME_NONE), BLAME_STACK),
		.circumstances = (circumstance_set)json_get_u64(tree, "circumstances_high", 0)
					 << 64 |
				 json_get_u64(tree, "circumstances", 0),
		.point = json_get_u64(tree, "point", 0),
	};
	for (int i = 0; i < MESSAGE_STACKS; i++)
		read_stack(cJSON_GetArrayItem(json_get(tree, "stacks"), i), &message->stacks[i]);
	return tree;
}

char *describe_wait_status(const char *process, int status)
{
	if (!WIFSIGNALED(status))
		return g_strdup_printf("%s exited with status %d", process, WEXITSTATUS(status));
	return g_strdup_printf("%s died of signal %d (%s)", process, WTERMSIG(status),
			       g_strsignal(WTERMSIG(status)));
}
