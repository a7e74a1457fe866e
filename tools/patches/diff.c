// SPDX-License-Identifier: GPL-2.0-only
#include "tools/patches/diff.h"

#include <string.h>

#include "tools/patches/diff_path.h"
#include "tools/patches/subset.h"
#include "tools/util/error.h"
#include "tools/util/text.h"

#define GIT_LINE "diff --git "
#define HUNK "@@ -"
#define LINK_MODE " 120000"
#define MAILER_ADVICE "A mail client or an editor may have wrapped it or changed its white space."

/* What has been read of one file's part of a diff. */
struct section {
	char *path;
	char *moved_from; /* renamed or copied */
	char *moved_to;
	bool created, deleted, is_link;
	const char *index; /* the line, if there is one */
	GString *headers;  /* git's other lines before the changes */
	GString *hunks;
	GString *binary;
};

static const char *const git_headers[] = {
	"old mode ",  "new mode ",  "new file mode ", "deleted file mode ", "rename from ",
	"rename to ", "copy from ", "copy to ",	      "similarity index ",  "dissimilarity index ",
	"index ",
};

static bool starts(const char *line, const char *prefix)
{
	return line && g_str_has_prefix(line, prefix);
}

static bool damaged(GError **error, const char *what, const char *line)
{
	g_autofree char *shown = text_printable(line);

	return bad_input(error, "is damaged: %s\n  %.200s\n" MAILER_ADVICE, what, shown);
}

static void take_line(GString *text, char ***line)
{
	g_string_append(text, *(*line)++);
	g_string_append_c(text, '\n');
}

static const char *git_header_value(const char *line)
{
	for (size_t i = 0; i < G_N_ELEMENTS(git_headers); i++)
		if (starts(line, git_headers[i]))
			return line + strlen(git_headers[i]);
	return NULL;
}

static void read_git_headers(struct section *section, char ***line)
{
	const char *value;

	section->path = diff_path_of_git_line(*(*line)++ + strlen(GIT_LINE));
	while ((value = git_header_value(**line))) {
		const char *header = **line;

		if (starts(header, "rename ") || starts(header, "copy ")) {
			char **name = starts(strchr(header, ' '), " from ") ? &section->moved_from
									    : &section->moved_to;

			g_free(*name);
			*name = diff_path_read(value);
		} else {
			section->is_link |= g_str_has_suffix(header, LINK_MODE);
		}
		section->created |= starts(header, "new file ");
		section->deleted |= starts(header, "deleted file ");
		if (starts(header, "index "))
			section->index = *(*line)++;
		else
			take_line(section->headers, line);
	}
}

static bool at_names(char **line)
{
	return starts(line[0], "--- ") && starts(line[1], "+++ ");
}

/* How diff -N marks a file that is not there, in any time zone. */
static bool has_epoch(const char *line)
{
	return strstr(line, "\t1970-01-01 ") || strstr(line, "\t1969-12-31 ");
}

/* Reads the lines "---" and "+++", which a hunk follows. */
static void read_names(struct section *section, char ***at)
{
	char **line = *at;
	g_autofree char *old_name = diff_path_read(line[0] + strlen("--- "));
	g_autofree char *new_name = diff_path_read(line[1] + strlen("+++ "));

	*at += 2;
	if (!section->path && (old_name || new_name))
		section->path = diff_path_resolve(old_name, new_name);
	if (section->index || section->headers->len)
		return;

	section->created = !old_name || starts(line[2], HUNK "0,0 ");
	section->deleted = !new_name || (has_epoch(line[1]) && strstr(line[2], " +0,0 @@"));
	if (section->created || section->deleted)
		g_string_printf(section->headers, "%s file mode 100644\n",
				section->created ? "new" : "deleted");
}

/* Reads "START" or "START,COUNT". */
static gint64 read_count(char **at)
{
	g_ascii_strtoll(*at, at, 10);
	return **at == ',' ? g_ascii_strtoll(*at + 1, at, 10) : 1;
}

/* A context line may have lost its space. "--" starts a signature, notes, a part or a file. */
static bool could_be_in_hunk(const char *line)
{
	return line && strchr(" \t-+\\", *line) && !starts(line, "--");
}

/* Mailing lists have put a lone "-" above their footers. */
static bool starts_footer(char **line)
{
	return text_matches(*line, "\\A- ?\\z") && line[1] && !could_be_in_hunk(line[1]) &&
	       !starts(line[1], "--") && !starts(line[1], HUNK) && !starts(line[1], "diff ");
}

/*
 * Finds a change among the lines that go on after a hunk's stated end, which git would drop. After
 * an empty line there may be prose with "-" or "+" for bullets, so there it has to look like code.
 */
static const char *find_excess(char **line)
{
	for (bool after_gap = false; could_be_in_hunk(*line) && !starts_footer(line); line++) {
		after_gap |= !**line;
		if ((**line == '-' || **line == '+') &&
		    (!after_gap || text_matches(*line, "\\A.(\t|#|/\\*| \\*)|[;{}]\\z")))
			return *line;
	}
	return NULL;
}

static bool check_end(const char *heading, char **rest, GError **error)
{
	const char *excess = find_excess(rest);
	g_autofree char *shown_heading = excess ? text_printable(heading) : NULL;
	g_autofree char *shown = excess ? text_printable(excess) : NULL;

	return !excess ||
	       bad_input(error,
			 "is damaged: this hunk has other lines than its heading says:\n  %.200s\n"
			 "This change lies past its end:\n  %.200s\n"
			 "If the patch was edited by hand, correct the counts in the heading.",
			 shown_heading, shown);
}

static bool read_hunk(GString *hunks, char ***line, GError **error)
{
	const char *heading = **line;
	char *at = **line + strlen(HUNK);
	gint64 old_left = read_count(&at);
	gint64 new_left = starts(at, " +") ? read_count(&at) : -1;

	if (old_left < 0 || new_left < 0 || !starts(at, " @@"))
		return damaged(error, "this is not the heading of a hunk:", heading);
	take_line(hunks, line);

	while (old_left || new_left || starts(**line, "\\ ")) {
		if (!**line)
			return damaged(error, "it ends in the middle of this hunk:", heading);
		/* Mail loses the space of an empty line of context. */
		if (!***line)
			g_string_append_c(hunks, ' ');
		else if (!strchr(" -+\\", ***line))
			return damaged(error,
				       "a line of a hunk lacks its ' ', '-' or '+':", **line);
		old_left -= ***line != '+' && ***line != '\\';
		new_left -= ***line != '-' && ***line != '\\';
		if (old_left < 0 || new_left < 0)
			break;
		take_line(hunks, line);
	}
	if (old_left || new_left)
		return damaged(error, "this hunk has other lines than its heading says:", heading);
	return check_end(heading, *line, error);
}

/* A binary patch has a forward and a reverse block, each ended by an empty line. */
static void read_binary(GString *binary, char ***line)
{
	take_line(binary, line);
	while (starts(**line, "literal ") || starts(**line, "delta ")) {
		while (**line && ***line)
			take_line(binary, line);
		g_string_append_c(binary, '\n');
		if (**line)
			++*line;
	}
}

static bool read_section(struct section *section, char ***line, GError **error)
{
	if (starts(**line, GIT_LINE))
		read_git_headers(section, line);
	if (starts(**line, "GIT binary patch") || starts(**line, "Binary files ")) {
		read_binary(section->binary, line);
		return true;
	}
	if (at_names(*line) && starts((*line)[2], HUNK))
		read_names(section, line);
	else if (section->index && !section->headers->len)
		return damaged(error, "no changes follow this line:", section->index);
	else
		return true;

	while (starts(**line, HUNK))
		if (!read_hunk(section->hunks, line, error))
			return false;
	return true;
}

static void append_name(GString *text, const char *marker, const char *prefix, const char *path)
{
	g_string_append(text, marker);
	diff_path_append(text, path ? prefix : "", path ? path : "/dev/null");
	g_string_append_c(text, '\n');
}

static struct diff_file *write_file(const struct section *section, const char *from, const char *to)
{
	struct diff_file *file = g_new(struct diff_file, 1);

	file->old_path = section->created ? NULL : g_strdup(from);
	file->new_path = section->deleted && !section->created ? NULL : g_strdup(to);
	file->is_link = section->is_link;
	file->text = g_string_new(GIT_LINE);
	diff_path_append(file->text, "a/", from);
	append_name(file->text, " ", "b/", to);
	g_string_append(file->text, section->headers->str);
	if (section->index && (section->binary->len || section->is_link))
		g_string_append_printf(file->text, "%s\n", section->index);
	if (section->hunks->len) {
		append_name(file->text, "--- ", "a/", file->old_path);
		append_name(file->text, "+++ ", "b/", file->new_path);
	}
	g_string_append(file->text, section->hunks->str);
	g_string_append(file->text, section->binary->str);
	return file;
}

static void free_file(void *data)
{
	struct diff_file *file = data;

	g_free(file->old_path);
	g_free(file->new_path);
	text_free(file->text);
	g_free(file);
}

static bool add_section(GPtrArray *files, const struct section *section, const char *first_line,
			GError **error)
{
	const char *from = section->moved_from ? section->moved_from : section->path;
	const char *to = section->moved_to ? section->moved_to : section->path;

	/* A line of prose may look like the start of a diff. */
	if (!section->headers->len && !section->hunks->len && !section->binary->len)
		return true;
	if (!from || !to)
		return damaged(error, "this does not name a file:", first_line);
	if (diff_path_leaves_tree(from) || diff_path_leaves_tree(to)) {
		g_autofree char *shown = text_printable(diff_path_leaves_tree(to) ? to : from);

		return bad_input(
			error,
			"changes %s, which is outside the tree; make the patch from the top of "
			"the tree",
			shown);
	}
	g_ptr_array_add(files, write_file(section, from, to));
	return true;
}

static bool read_file(GPtrArray *files, char ***line, GError **error)
{
	g_autoptr(GString) headers = g_string_new(NULL);
	g_autoptr(GString) hunks = g_string_new(NULL);
	g_autoptr(GString) binary = g_string_new(NULL);
	struct section section = { .headers = headers, .hunks = hunks, .binary = binary };
	const char *first_line = **line;
	bool ok = read_section(&section, line, error) &&
		  add_section(files, &section, first_line, error);

	g_free(section.path);
	g_free(section.moved_from);
	g_free(section.moved_to);
	return ok;
}

/* Before the first file a hunk may be quoted in prose, but not right after the name of a file. */
static bool read_files(GPtrArray *files, char **line, GError **error)
{
	char **const first = line;

	while (*line) {
		const bool after_name =
			line > first && (starts(line[-1], "+++ ") || starts(line[-1], "--- ") ||
					 starts(line[-1], GIT_LINE));

		if (starts(*line, GIT_LINE) || (at_names(line) && starts(line[2], HUNK))) {
			if (!read_file(files, &line, error))
				return false;
		} else if (starts(*line, "diff --cc ") || starts(*line, "diff --combined ")) {
			bad_input(error, "is the diff of a merge, which cannot be applied");
			return false;
		} else if ((files->len || after_name) && starts(*line, HUNK)) {
			return damaged(error, "this hunk is cut off from its file:", *line);
		} else {
			line++;
		}
	}
	return true;
}

/* CRs are stripped only if the diff's headers have them. Otherwise they are part of the change. */
static char **split_lines(const GString *text)
{
	g_autoptr(GString) copy = g_string_new_len(text->str, (gssize)text->len);
	GPtrArray *lines = g_ptr_array_new();

	if (text_matches(copy->str, "(\\A|\n)(diff --git|\\+\\+\\+) [^\n]*\r\n"))
		text_strip_cr(copy);
	for (const char *at = copy->str; at < copy->str + copy->len;) {
		const char *end = memchr(at, '\n', copy->str + copy->len - at);
		const size_t length = (end ? end : copy->str + copy->len) - at;

		/* Such a line cannot be kept whole, so it must not pass for one of a hunk. */
		if (memchr(at, '\0', length))
			g_ptr_array_add(lines, g_strconcat("(a null byte follows) ", at, NULL));
		else
			g_ptr_array_add(lines, g_strndup(at, length));
		at += length + 1;
	}
	g_ptr_array_add(lines, NULL);
	return (char **)g_ptr_array_free(lines, false);
}

GPtrArray *diff_parse(const GString *text, GError **error)
{
	g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_file);
	g_auto(GStrv) lines = split_lines(text);

	return read_files(files, lines, error) ? g_steal_pointer(&files) : NULL;
}

GString *diff_join(const GPtrArray *files)
{
	GString *text = g_string_new(NULL);

	for (unsigned int i = 0; i < files->len; i++) {
		const struct diff_file *file = files->pdata[i];

		g_string_append(text, file->text->str);
	}
	return text;
}

bool diff_touches_subset(const GPtrArray *files)
{
	for (unsigned int i = 0; i < files->len; i++) {
		const struct diff_file *file = files->pdata[i];

		if ((file->old_path && subset_contains(file->old_path)) ||
		    (file->new_path && subset_contains(file->new_path)))
			return true;
	}
	return false;
}

const char *diff_stray_path(const GPtrArray *files)
{
	for (unsigned int i = 0; i < files->len; i++) {
		const struct diff_file *file = files->pdata[i];
		const char *path = file->new_path ? file->new_path : file->old_path;
		bool is_code = g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h");

		if (is_code && !diff_path_starts_at_top(path))
			return path;
	}
	return NULL;
}
