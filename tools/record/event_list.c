// SPDX-License-Identifier: GPL-2.0-only
#include "tools/record/event_list.h"

#include <string.h>

#include "conformance/harness/event_syntax.h"

/* Commas between two slashes separate terms. */
static const char *take_event(GPtrArray *events, const char *text)
{
	const char *end = text;

	for (bool in_terms = false; *end && (in_terms || !strchr(",{}", *end)); end++)
		in_terms ^= *end == '/';
	g_ptr_array_add(events, g_strstrip(g_strndup(text, end - text)));
	return end;
}

static void add_modifiers(char **event, const char *modifiers, int length)
{
	g_autofree char *plain = *event;

	*event = g_strdup_printf("%s%s%.*s", plain, strpbrk(plain, "/:") ? "" : ":", length,
				 modifiers);
}

/* @text is at the opening brace. NULL if there is no closing one. */
static const char *take_group(GPtrArray *events, uint64_t *members, const char *text)
{
	const guint leader = events->len;
	size_t length;

	do {
		if (events->len > leader && events->len < RECORD_MAX_EVENTS)
			*members |= UINT64_C(1) << events->len;
		text = take_event(events, text + 1);
	} while (*text == ',');
	if (*text++ != '}')
		return NULL;
	if (*text != ':')
		return text;
	length = strcspn(++text, ",");
	for (guint i = leader; i < events->len; i++)
		add_modifiers((char **)&events->pdata[i], text, length);
	return text + length;
}

static bool take_list(GPtrArray *events, uint64_t *members, const char *text)
{
	for (;; text++) {
		text += strspn(text, " ");
		text = *text == '{' ? take_group(events, members, text) : take_event(events, text);
		if (!text || *text != ',')
			return text && !*text;
	}
}

bool event_list_parse(struct record_request *request, char **lists, GError **error)
{
	g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func(g_free);

	for (; *lists; lists++)
		if (!take_list(events, &request->group_members, *lists))
			return input_fail(error,
					  "\"%s\": a group is {EVENT,EVENT}, with no group inside",
					  *lists);
	if (events->len > RECORD_MAX_EVENTS)
		return input_fail(error, "a recording can have at most %d events",
				  RECORD_MAX_EVENTS);
	for (guint i = 0; i < events->len; i++) {
		struct event_spec spec;
		const char *problem = event_spec_parse(&spec, events->pdata[i]);

		event_spec_clear(&spec);
		if (problem)
			return input_fail(error, "\"%s\": %s", (char *)events->pdata[i], problem);
	}
	g_ptr_array_add(events, NULL);
	request->events = g_strdupv((GStrv)events->pdata);
	return true;
}
