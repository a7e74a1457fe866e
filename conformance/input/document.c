// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/document.h"

#include <string.h>

#include "conformance/input/syntax.h"
#include "conformance/input/text_file.h"

/* Values are visited in the order of the text, so that @index counts through the places. */
struct search {
	const cJSON *wanted;
	guint index;
	const char *id; /* of the case, rule or finding around it */
};

static bool find_value(const cJSON *value, struct search *search)
{
	bool found = value == search->wanted;

	if (!found)
		search->index++;
	for (const cJSON *child = value->child; child && !found; child = child->next)
		found = find_value(child, search);
	if (found)
		search->id = json_get_string(value, "id", search->id);
	return found;
}

static const struct syntax_place *place_at(const struct document *document, guint index)
{
	return &g_array_index(document->places, struct syntax_place, index);
}

static size_t locate(const struct document *document, struct search *search)
{
	return find_value(document->root, search) ? place_at(document, search->index)->start : 0;
}

static unsigned int line_at(const struct document *document, size_t offset, unsigned int *column)
{
	const char *start = document->text->str;
	const char *const end = start + offset;
	const char *newline;
	unsigned int line = 1;

	for (; (newline = memchr(start, '\n', end - start)); line++)
		start = newline + 1;
	*column = g_utf8_strlen(start, end - start) + 1;
	return line;
}

unsigned int document_line(const struct document *document, const cJSON *value)
{
	struct search search = { .wanted = value };
	unsigned int column;

	return line_at(document, locate(document, &search), &column);
}

static bool reject_at(const struct document *document, size_t offset, const char *cause,
		      GError **error)
{
	unsigned int column;
	const unsigned int line = line_at(document, offset, &column);

	return input_fail(error, "%s:%u:%u: %s", document->path, line, column, cause);
}

bool document_reject(const struct document *document, struct json_problem *problem, GError **error)
{
	struct search search = { .wanted = problem->at };
	const size_t offset = locate(document, &search);
	g_autoptr(GString) cause = g_string_new(problem->text);

	g_clear_pointer(&problem->text, g_free);
	if (search.id && *search.id)
		g_string_append_printf(cause, " (in %.100s)", search.id);
	/* The cause quotes the file, and must still be one line. */
	for (char *c = cause->str; *c; c++)
		if (g_ascii_iscntrl(*c))
			*c = '?';
	return reject_at(document, offset, cause->str, error);
}

static bool parse(struct document *document, GError **error)
{
	size_t offset;
	const char *cause =
		syntax_scan(document->text->str, document->text->len, document->places, &offset);
	const char *end = document->text->str;

	if (cause)
		return reject_at(document, offset, cause, error);
	document->root = cJSON_ParseWithOpts(document->text->str, &end, true);
	/* cJSON gives up on a number of more than 63 characters. */
	return document->root ||
	       reject_at(document, end - document->text->str, "this value is too long", error);
}

/* This looks at the text, because cJSON has rounded the number to a double. */
static bool check_number(const cJSON *value, const char *spelling, struct json_problem *problem)
{
	const char after_digits = spelling[strspn(spelling, "0123456789")];
	uint64_t number;

	if (*spelling == '-')
		return json_reject(problem, value, "a number must not be negative");
	if (after_digits == '.')
		return json_reject(problem, value, "a number must be whole, with no fraction");
	if (g_ascii_tolower(after_digits) == 'e')
		return json_reject(problem, value, "a number must be written without an exponent");
	if (!json_to_u64(value, &number))
		return json_reject(problem, value,
				   "a number from 2^53 up must be written as a \"0x...\" string");
	return true;
}

static bool check_keys(const cJSON *object, struct json_problem *problem)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	const cJSON *child;

	cJSON_ArrayForEach(child, object)
		if (!g_hash_table_add(seen, child->string))
			return json_reject(problem, child, "repeated key \"%s\"", child->string);
	return true;
}

static bool check_strictly(const struct document *document, const cJSON *value, guint *index,
			   struct json_problem *problem)
{
	const char *spelling = document->text->str + place_at(document, (*index)++)->value;

	if (cJSON_IsNumber(value))
		return check_number(value, spelling, problem);
	if (cJSON_IsObject(value) && !check_keys(value, problem))
		return false;
	for (const cJSON *child = value->child; child; child = child->next)
		if (!check_strictly(document, child, index, problem))
			return false;
	return true;
}

/* The format is checked before the shape, because another format may have another shape. */
static bool check_format(const cJSON *root, struct json_problem *problem)
{
	const cJSON *format = json_get(root, "format");

	if (!cJSON_IsObject(root))
		return json_reject(problem, root, "the file must be an object with \"format\": 1");
	/* The shape refuses one that is no number. */
	if (json_get_u64(root, "format", 1) != 1)
		return json_reject(
			problem, format,
			"this drypmu reads only \"format\": 1; another needs a newer one");
	return true;
}

static bool check(const struct document *document, const struct shape *shape, GError **error)
{
	struct json_problem problem = { 0 };
	guint index = 0;

	return (check_strictly(document, document->root, &index, &problem) &&
		check_format(document->root, &problem) &&
		shape_check(shape, document->root, &problem)) ||
	       document_reject(document, &problem, error);
}

struct document *document_parse(const char *path, GString *text, const struct shape *shape,
				GError **error)
{
	struct document *document = g_new0(struct document, 1);

	document->path = g_strdup(path);
	document->text = text;
	document->places = g_array_new(false, false, sizeof(struct syntax_place));
	if (parse(document, error) && check(document, shape, error))
		return document;
	document_free(document);
	return NULL;
}

struct document *document_load(const char *path, const struct shape *shape, GError **error)
{
	GString *text = text_file_read(path, error);

	return text ? document_parse(path, text, shape, error) : NULL;
}

void document_free(struct document *document)
{
	if (!document)
		return;
	g_array_unref(document->places);
	g_string_free(document->text, true);
	cJSON_Delete(document->root);
	g_free(document->path);
	g_free(document);
}

static bool list_below(const char *folder, GPtrArray *paths, GError **error)
{
	g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
	const char *name;

	if (!entries)
		return false;
	while ((name = g_dir_read_name(entries))) {
		g_autofree char *path = g_build_filename(folder, name, NULL);

		/* Editors keep their lock and swap files under hidden names. */
		if (*name == '.')
			continue;
		if (g_str_has_suffix(name, ".json"))
			g_ptr_array_add(paths, g_steal_pointer(&path));
		else if (g_file_test(path, G_FILE_TEST_IS_DIR) && !list_below(path, paths, error))
			return false;
	}
	return true;
}

static int compare_paths(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *document_list(const char *folder, GError **error)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

	if (g_file_test(folder, G_FILE_TEST_EXISTS) && !list_below(folder, paths, error))
		return NULL;
	g_ptr_array_sort(paths, compare_paths);
	return g_steal_pointer(&paths);
}
