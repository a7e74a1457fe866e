// SPDX-License-Identifier: GPL-2.0-only
#include "tools/compare/transcript.h"

/* Far more than any case sends. It bounds memory if a patched runner floods us. */
#define MAX_MESSAGES 100000

static void free_message(void *message)
{
	message_clear(message);
	g_free(message);
}

struct transcript *transcript_new(void)
{
	struct transcript *transcript = g_new0(struct transcript, 1);

	transcript->messages = g_ptr_array_new_with_free_func(free_message);
	return transcript;
}

void transcript_free(void *transcript)
{
	if (transcript)
		g_ptr_array_unref(((struct transcript *)transcript)->messages);
	g_free(transcript);
}

void transcript_add(struct transcript *transcript, const struct message *message)
{
	struct message copy;

	if (message->kind == MESSAGE_LOG && transcript->messages->len >= MAX_MESSAGES)
		return;
	if (message->kind == MESSAGE_LOG && g_str_equal(message->check, TAG_DIGEST)) {
		digest_parse(&transcript->digest, message->text);
		transcript->is_repeatable = true;
	}
	if (message->kind == MESSAGE_LOG && g_str_equal(message->check, TAG_POINTS))
		transcript->points = g_ascii_strtoull(message->text, NULL, 10);
	copy = message_copy(message);
	g_ptr_array_add(transcript->messages, g_memdup2(&copy, sizeof(copy)));
}

bool transcript_has(const struct transcript *transcript, enum message_kind kind)
{
	for (guint i = 0; i < transcript->messages->len; i++)
		if (((const struct message *)transcript->messages->pdata[i])->kind == kind)
			return true;
	return false;
}

char *trial_name(const struct trial *trial)
{
	return g_strdup_printf("%s [%s]", trial->vector->id, trial->profile->name);
}
