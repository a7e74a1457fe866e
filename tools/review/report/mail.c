// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/report/mail.h"

#include <stdbool.h>
#include <string.h>

#include "tools/util/markup.h"

/* Mail allows 998 bytes in a line. */
#define MAX_BYTES 800
#define ELLIPSIS "..."

static unsigned int columns(const char *text)
{
	unsigned int count = 0;

	for (; *text; text = g_utf8_next_char(text)) {
		const gunichar c = g_utf8_get_char(text);

		if (!g_unichar_iszerowidth(c))
			count += g_unichar_iswide(c) ? 2 : 1;
	}
	return count;
}

static void drop_last_character(GString *text)
{
	g_string_truncate(text, g_utf8_prev_char(text->str + text->len) - text->str);
}

static GString *printable(const char *text)
{
	g_autofree char *visible = make_visible(text);
	GString *out = g_string_new(g_strdelimit(visible, "\t", ' '));

	if (out->len > MAX_BYTES) {
		g_string_truncate(out, MAX_BYTES);
		drop_last_character(out);
		g_string_append(out, ELLIPSIS);
	}
	return out;
}

/* A diff, a signature, a quotation, or a tag that b4 would add to the commit. */
static bool starts_like_markup(const char *line)
{
	return g_regex_match_simple("^(---|--$|\\+\\+\\+|\\*\\*\\*|@@|>|diff -|Index: |"
				    "(\\S+-by|Cc|Closes|Fixes|Link):)",
				    line, G_REGEX_CASELESS, 0);
}

/* git --scissors cuts a mail at a line of which a third is like "-- >8 --", even if indented. */
static void blunt_scissors(GString *line)
{
	static const char *const scissors[][2] = {
		{ ">8", "?8" }, { "8<", "8?" }, { ">%", "?%" }, { "%<", "%?" }
	};
	size_t perforation = 0;

	for (const char *next = line->str; *next; next++)
		if (strchr("-<>8%", *next))
			perforation += 1 + strspn(next + 1, " ");
	if (perforation * 3 <= line->len - strspn(line->str, " "))
		return;
	for (size_t i = 0; i < G_N_ELEMENTS(scissors); i++)
		g_string_replace(line, scissors[i][0], scissors[i][1], 0);
}

/* Empties @line. */
static void put_line(GString *out, unsigned int indent, GString *line)
{
	g_string_truncate(line, strlen(g_strchomp(line->str)));
	blunt_scissors(line);
	if (starts_like_markup(line->str + strspn(line->str, " "))) {
		g_string_prepend(line, "| ");
		indent -= MIN(indent, 2);
	}
	g_string_append_printf(out, "%*s%s\n", line->len ? indent : 0, "", line->str);
	g_string_truncate(line, 0);
}

/*
 * The length of the spaces and the word at @text. A case stays with its "[profile]", and a last
 * word as short as "0" with the one before.
 */
static size_t prose_word(const char *text)
{
	const char *end = text + strspn(text, " ");

	end += strcspn(end, " ");
	if (g_str_has_prefix(end, " [") && memchr(text, '/', end - text))
		end += 1 + strcspn(end + 1, " ");
	if (strlen(end) <= 3)
		end += strlen(end);
	return end - text;
}

/* Likewise for a shell. An option stays with its value. */
static size_t shell_word(const char *text)
{
	const char *start = text + strspn(text, " "), *end;
	bool quoted = false;

	for (end = start; *end && (quoted || *end != ' '); end++) {
		if (*end == '\'')
			quoted = !quoted;
		else if (*end == '\\' && !quoted && end[1])
			end++;
	}
	if (*start == '-' && *end && end[1] != '-')
		end += shell_word(end);
	return end - text;
}

static void fill(GString *out, unsigned int indent, unsigned int hang, const char *text,
		 size_t (*word_length)(const char *), const char *continuation)
{
	g_autoptr(GString) line = g_string_new(NULL);

	while (*text) {
		g_autofree char *word = g_strndup(text, word_length(text));
		size_t width = indent + columns(line->str) + columns(word);

		text += strlen(word);
		if (*text)
			width += strlen(continuation);
		if (line->len && width > MAIL_COLUMNS) {
			put_line(out, indent, g_string_append(line, continuation));
			indent = hang;
		}
		g_string_append(line, line->len ? word : g_strchug(word));
	}
	put_line(out, indent, line);
}

void mail_wrap(GString *out, unsigned int indent, unsigned int hang, const char *format, ...)
{
	g_autofree char *raw = NULL;
	g_autoptr(GString) text = NULL;
	va_list arguments;

	va_start(arguments, format);
	raw = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	text = printable(g_strchomp(raw));
	fill(out, indent, hang, text->str, prose_word, "");
}

void mail_clip(GString *out, unsigned int indent, const char *format, ...)
{
	g_autofree char *raw = NULL;
	g_autoptr(GString) line = NULL;
	va_list arguments;

	va_start(arguments, format);
	raw = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	line = printable(raw);
	if (indent + columns(line->str) > MAIL_COLUMNS) {
		while (indent + columns(line->str) + strlen(ELLIPSIS) > MAIL_COLUMNS)
			drop_last_character(line);
		g_string_append(line, ELLIPSIS);
	}
	put_line(out, indent, line);
}

void mail_verbatim(GString *out, unsigned int indent, const char *text)
{
	g_autoptr(GString) line = printable(text);

	put_line(out, indent, line);
}

void mail_command(GString *out, unsigned int indent, const char *label, const char *command)
{
	g_autofree char *line = g_strconcat(label, command, NULL);
	g_autofree char *visible = make_visible(line);

	fill(out, indent, indent + 4, visible, shell_word, " \\");
}
