// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/request.h"

#define MEMBER(type, name)                                         \
	{                                                          \
		type, #name, offsetof(struct record_request, name) \
	}

static const struct member {
	enum {
		NUMBER,
		FLAG,
		TEXT,
		LIST
	} type;
	const char *name;
	size_t offset;
} members[] = {
	MEMBER(LIST, events),	       MEMBER(NUMBER, group_members),
	MEMBER(NUMBER, period),	       MEMBER(NUMBER, frequency),
	MEMBER(NUMBER, data_pages),    MEMBER(NUMBER, aux_pages),
	MEMBER(NUMBER, snapshot_size), MEMBER(NUMBER, aux_sample_size),
	MEMBER(FLAG, snapshot),	       MEMBER(FLAG, snapshot_on_exit),
	MEMBER(FLAG, per_thread),      MEMBER(FLAG, data_addresses),
	MEMBER(FLAG, weights),	       MEMBER(FLAG, raw_samples),
	MEMBER(TEXT, filter),	       MEMBER(LIST, filter_files),
	MEMBER(TEXT, jit_path),	       MEMBER(TEXT, cpu),
	MEMBER(TEXT, release),	       MEMBER(TEXT, version),
	MEMBER(LIST, command_line),    MEMBER(NUMBER, branch_filter),
	MEMBER(FLAG, call_graph),
};

static cJSON *write_member(const struct member *member, const void *at)
{
	const char *const *const *list = at;
	const char *const *text = at;

	switch (member->type) {
	case NUMBER:
		return cJSON_CreateNumber(*(const uint64_t *)at);
	case FLAG:
		return cJSON_CreateBool(*(const gboolean *)at);
	case TEXT:
		return *text ? cJSON_CreateString(*text) : NULL;
	default:
		return *list ? cJSON_CreateStringArray(*list, g_strv_length((GStrv)*list)) : NULL;
	}
}

cJSON *record_request_write(const struct record_request *request)
{
	cJSON *object = cJSON_CreateObject();

	cJSON_AddArrayToObject(object, "steps"); /* which every job has */
	for (const struct member *member = members; member < members + G_N_ELEMENTS(members);
	     member++)
		cJSON_AddItemToObject(object, member->name,
				      write_member(member, (const char *)request + member->offset));
	return object;
}

static GStrv read_list(const cJSON *array)
{
	g_autoptr(GStrvBuilder) list = g_strv_builder_new();
	const cJSON *item;

	cJSON_ArrayForEach(item, array)
		g_strv_builder_add(list, item->valuestring);
	return g_strv_builder_end(list);
}

void record_request_read(struct record_request *request, const cJSON *object)
{
	for (const struct member *member = members; member < members + G_N_ELEMENTS(members);
	     member++) {
		void *at = (char *)request + member->offset;

		if (member->type == NUMBER)
			*(uint64_t *)at = json_get_u64(object, member->name, 0);
		else if (member->type == FLAG)
			*(gboolean *)at = json_get_bool(object, member->name, false);
		else if (member->type == TEXT)
			*(char **)at = g_strdup(json_get_string(object, member->name, NULL));
		else
			*(GStrv *)at = read_list(json_get(object, member->name));
	}
}

void record_request_clear(struct record_request *request)
{
	for (const struct member *member = members; member < members + G_N_ELEMENTS(members);
	     member++) {
		void *at = (char *)request + member->offset;

		if (member->type == TEXT)
			g_free(*(char **)at);
		else if (member->type == LIST)
			g_strfreev(*(GStrv *)at);
	}
}
