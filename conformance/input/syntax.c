// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/syntax.h"

#include <stdbool.h>
#include <string.h>

struct scanner {
	const char *text;
	const char *next;
	const char *cause;
	GArray *places;
	unsigned int depth;
};

static bool scan_value(struct scanner *scanner, const char *key);

static bool refuse(struct scanner *scanner, const char *cause)
{
	scanner->cause = *scanner->next ? cause : "the file ends too early";
	return false;
}

static char peek(struct scanner *scanner)
{
	scanner->next += strspn(scanner->next, " \t\r\n");
	return *scanner->next;
}

static bool take(struct scanner *scanner, const char *word)
{
	const size_t length = strlen(word);

	if (strncmp(scanner->next, word, length) != 0)
		return false;
	scanner->next += length;
	return true;
}

/* The UTF-16 code unit of a \uXXXX escape, or -1. */
static int code_unit(const char *escape)
{
	int unit = 0;

	if (escape[0] != '\\' || escape[1] != 'u')
		return -1;
	for (int i = 2; i < 6; i++) {
		if (!g_ascii_isxdigit(escape[i]))
			return -1;
		unit = unit * 16 + g_ascii_xdigit_value(escape[i]);
	}
	return unit;
}

static bool is_low_surrogate(int unit)
{
	return unit >= 0xdc00 && unit <= 0xdfff;
}

static bool scan_escape(struct scanner *scanner)
{
	const int unit = code_unit(scanner->next);
	const bool paired = unit >= 0xd800 && unit <= 0xdbff;

	if (scanner->next[1] && strchr("\"\\/bfnrt", scanner->next[1])) {
		scanner->next += 2;
		return true;
	}
	if (unit < 0)
		return refuse(scanner, "unknown escape; write a backslash as \\\\");
	if (unit == 0)
		return refuse(scanner, "a string must not hold a NUL");
	if (is_low_surrogate(unit) || (paired && !is_low_surrogate(code_unit(scanner->next + 6))))
		return refuse(scanner, "half a surrogate pair");
	scanner->next += paired ? 12 : 6;
	return true;
}

static bool scan_string(struct scanner *scanner)
{
	scanner->next++;
	while (*scanner->next != '"') {
		if (*scanner->next == '\n' || *scanner->next == '\r')
			return refuse(scanner, "the string is not closed on its line");
		if ((unsigned char)*scanner->next < ' ')
			return refuse(scanner, "a control character in a string must be escaped");
		if (*scanner->next != '\\')
			scanner->next++;
		else if (!scan_escape(scanner))
			return false;
	}
	scanner->next++;
	return true;
}

static bool scan_digits(struct scanner *scanner)
{
	const size_t count = strspn(scanner->next, "0123456789");

	scanner->next += count;
	return count || refuse(scanner, "expected a digit");
}

static bool scan_number(struct scanner *scanner)
{
	if (g_ascii_strncasecmp(scanner->next, "0x", 2) == 0)
		return refuse(scanner, "a hex number needs quotes, as in \"0x10\"");
	take(scanner, "-");
	if (scanner->next[0] == '0' && g_ascii_isdigit(scanner->next[1]))
		return refuse(scanner, "a number must not start with 0");
	if (!scan_digits(scanner) || (take(scanner, ".") && !scan_digits(scanner)))
		return false;
	if (!take(scanner, "e") && !take(scanner, "E"))
		return true;
	if (!take(scanner, "+"))
		take(scanner, "-");
	return scan_digits(scanner);
}

static bool refuse_token(struct scanner *scanner, const char *expectation)
{
	const bool comment = *scanner->next == '/' || *scanner->next == '#';

	return refuse(scanner, comment ? "JSON has no comments" : expectation);
}

static bool scan_member(struct scanner *scanner)
{
	const char *key;

	if (peek(scanner) != '"')
		return refuse_token(scanner, "expected a key in double quotes");
	key = scanner->next;
	if (!scan_string(scanner))
		return false;
	if (peek(scanner) != ':')
		return refuse_token(scanner, "expected ':' after the key");
	scanner->next++;
	return scan_value(scanner, key);
}

static bool scan_children(struct scanner *scanner, bool object)
{
	const char close = object ? '}' : ']';

	if (peek(scanner) == close)
		return true;
	while (object ? scan_member(scanner) : scan_value(scanner, NULL)) {
		const char *comma;

		if (peek(scanner) == close)
			return true;
		if (*scanner->next != ',')
			return refuse_token(scanner,
					    object ? "expected ',' or '}'" : "expected ',' or ']'");
		comma = scanner->next++;
		if (peek(scanner) == close) {
			scanner->next = comma;
			return refuse(scanner, "nothing follows this comma; remove it");
		}
	}
	return false;
}

static bool scan_container(struct scanner *scanner)
{
	if (++scanner->depth > SYNTAX_MAX_DEPTH)
		return refuse(scanner, "nested more than " G_STRINGIFY(SYNTAX_MAX_DEPTH) " deep");
	if (!scan_children(scanner, *scanner->next++ == '{'))
		return false;
	scanner->next++;
	scanner->depth--;
	return true;
}

static bool scan_value(struct scanner *scanner, const char *key)
{
	const char first = peek(scanner);
	const struct syntax_place place = {
		.start = (key ? key : scanner->next) - scanner->text,
		.value = scanner->next - scanner->text,
	};

	g_array_append_val(scanner->places, place);
	if (first == '{' || first == '[')
		return scan_container(scanner);
	if (first == '"')
		return scan_string(scanner);
	if (first == '-' || g_ascii_isdigit(first))
		return scan_number(scanner);
	return take(scanner, "true") || take(scanner, "false") || take(scanner, "null") ||
	       refuse_token(scanner, "expected a JSON value");
}

const char *syntax_scan(const char *text, size_t length, GArray *places, size_t *offset)
{
	struct scanner scanner = { .text = text, .next = text, .places = places };
	const char *invalid;

	if (!g_utf8_validate_len(text, length, &invalid)) {
		*offset = invalid - text;
		return *invalid ? "this is not UTF-8; save the file as UTF-8"
				: "a NUL byte; save the file as UTF-8 text";
	}
	if (!peek(&scanner))
		scanner.cause = "the file is empty";
	else if (scan_value(&scanner, NULL) && peek(&scanner))
		scanner.cause = "text after the end of the document";
	*offset = scanner.next - text;
	return scanner.cause;
}
