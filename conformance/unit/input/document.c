// SPDX-License-Identifier: GPL-2.0-only
#include <unistd.h>

#include "conformance/input/syntax.h"
#include "conformance/input/text_file.h"
#include "conformance/unit/input/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

static const struct shape anything = { .kind = SHAPE_ANY };

static const struct refusal refusals[] = {
	{ "", "f:1:1: the file is empty" },
	{ " \n", "f:2:1: the file is empty" },
	{ "{'a': [1,", "f:1:10: the file ends too early" },
	{ "{'a': 'b", "f:1:9: the file ends too early" },
	{ "{}\n x", "f:2:2: text after the end of the document" },
	{ "{'a': 1,\n}", "f:1:8: nothing follows this comma*" },
	{ "{'a': [1 2]}", "f:1:10: expected ?,? or ?]?" },
	{ "{'a': 1 'b': 2}", "f:1:9: expected ?,? or ?}?" },
	{ "{'a' 1}", "f:1:6: expected ?:? after the key" },
	{ "{a: 1}", "f:1:2: expected a key in double quotes" },
	{ "{'a': True}", "f:1:7: expected a JSON value" },
	{ "{// why\n}", "f:1:2: JSON has no comments" },
	{ "{'a': 'b\n'}", "f:1:9: the string is not closed on its line" },
	{ "{'a': '\t'}", "f:1:8: a control character*" },
	{ "{'a': '\\q'}", "f:1:8: unknown escape*" },
	{ "{'a': '\\u12'}", "f:1:8: unknown escape*" },
	{ "{'a': '\\u0000'}", "f:1:8: a string must not hold a NUL" },
	{ "{'a': '\\ud800x'}", "f:1:8: half a surrogate pair" },
	{ "{'a': '\\udc00'}", "f:1:8: half a surrogate pair" },
	{ "{'a': '\xe9'}", "f:1:8: this is not UTF-8*" },
	{ "{'a': 0x10}", "f:1:7: a hex number needs quotes*" },
	{ "{'a': 010}", "f:1:7: a number must not start with 0" },
	{ "{'a': 1.}", "f:1:9: expected a digit" },
	{ "{'a': [1.0]}", "f:1:8: a number must be whole*" },
	{ "{'a': [1E3]}", "f:1:8: *without an exponent" },
	{ "{'a': [-0]}", "f:1:8: a number must not be negative" },
	{ "{'a': [9007199254740992]}", "f:1:8: a number from 2^53 up*" },
	{ "{'a': 1,\n 'a': 1}", "f:2:2: repeated key 'a'" },
	{ "{'\\n': 1, '\\u000a': 1}", "f:1:11: repeated key '?'" },
	{ "[]", "f:1:1: the file must be an object*" },
	{ "{'format': 2}", "f:1:2: this drypmu reads only 'format': 1*" },
	/* Columns count characters, and neither a byte order mark nor a CR moves them. */
	{ "\xef\xbb\xbf{'\xc3\xa9': x}", "f:1:7: expected a JSON value" },
	{ "{\r\n'a': x}", "f:2:6: expected a JSON value" },
	{ "{'cases': [{'id': 'first'},\n{'a': [0.5], 'id': 'second'}]}", "f:2:8: * (in second)" },
};

static void assert_file_refused(const char *path, const char *message)
{
	assert_refused(document_load(path, &anything, &error), message);
}

TEST_EACH(bad_text_is_refused_with_its_place, refusals)
{
	fixture_write("f", refusals[_i].input);
	assert_file_refused("f", refusals[_i].message);
}

TEST(a_nul_byte_is_refused)
{
	ck_assert(g_file_set_contents("f", "{}\0", 3, NULL));
	assert_file_refused("f", "f:1:3: a NUL byte*");
}

TEST(an_unreadable_file_is_refused)
{
	assert_file_refused("f", "f: cannot read it: No such file or directory");
	assert_file_refused("vectors", "vectors: cannot read it: Is a directory");
}

TEST(size_has_a_limit)
{
	fixture_write("f", "{}");
	ck_assert_int_eq(truncate("f", (TEXT_FILE_MAX_MIB << 20) + 1), 0);
	assert_file_refused("f", "f: larger than the limit of 16 MiB*");
}

static void write_nested(size_t depth)
{
	g_autofree char *opening = g_strnfill(depth - 1, '[');
	g_autofree char *closing = g_strnfill(depth - 1, ']');
	g_autofree char *text = g_strdup_printf("{'a':%s%s}", opening, closing);

	fixture_write("f", text);
}

TEST(nesting_has_a_limit)
{
	struct document *document;

	write_nested(SYNTAX_MAX_DEPTH);
	document = document_load("f", &anything, NULL);
	ck_assert_ptr_nonnull(document);
	document_free(document);
	write_nested(SYNTAX_MAX_DEPTH + 1);
	assert_file_refused("f", "f:1:69: nested more than 64 deep");
}

TEST(files_load_as_people_save_them)
{
	struct document *document;

	fixture_write("f", "\xef\xbb\xbf{'format': 1,\r\n\r\n'wide': '0XFFFFffffFFFFfffe',\r\n"
			   "'most': 9007199254740991, 'text': '\\ud83d\\ude00\\\\'}\r\n");
	document = document_load("f", &anything, NULL);
	ck_assert_ptr_nonnull(document);
	ck_assert_uint_eq(json_get_u64(document->root, "wide", 0), UINT64_MAX - 1);
	ck_assert_uint_eq(json_get_u64(document->root, "most", 0), (UINT64_C(1) << 53) - 1);
	ck_assert_str_eq(json_get_string(document->root, "text", ""), "\xf0\x9f\x98\x80\\");
	ck_assert_uint_eq(document_line(document, json_get(document->root, "most")), 4);
	document_free(document);
}

TEST(a_folder_lists_its_json_files_in_order)
{
	g_autoptr(GPtrArray) paths = NULL;

	fixture_write("d/z.json", "");
	fixture_write("d/sub/a.json", "");
	fixture_write("d/.#z.json", "");
	fixture_write("d/README", "");
	paths = document_list("d", NULL);
	ck_assert_uint_eq(paths->len, 2);
	ck_assert_str_eq(paths->pdata[0], "d/sub/a.json");
	ck_assert_str_eq(paths->pdata[1], "d/z.json");
}
