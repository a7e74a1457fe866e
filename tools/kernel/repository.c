// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/repository.h"

#include <stdlib.h>
#include <string.h>

#include "tools/kernel/source.h"
#include "tools/patches/diff_path.h"
#include "tools/patches/git.h"
#include "tools/patches/series_patch.h"
#include "tools/patches/subset.h"
#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/progress.h"
#include "tools/util/text.h"

/* git's output for so many files is held in memory. */
#define FILES_PER_BATCH 2000

static bool has(const char *tree, const char *name)
{
	g_autofree char *path = g_build_filename(tree, name, NULL);

	return g_file_test(path, G_FILE_TEST_EXISTS);
}

static char *git_dir_of(const char *tree)
{
	return has(tree, ".git") ? g_build_filename(tree, ".git", NULL) : g_strdup(tree);
}

static char *find_enclosing_tree(void)
{
	g_autofree char *directory = g_get_current_dir();

	while (!has(directory, ".git")) {
		char *slash = strrchr(directory, '/');

		if (!slash || slash == directory)
			return NULL;
		*slash = '\0';
	}
	return source_is_tree(directory) ? g_steal_pointer(&directory) : NULL;
}

char *repository_choose(const char *option, GError **error)
{
	g_autofree char *enclosing = option ? NULL : find_enclosing_tree();
	const char *tree = option ? option : enclosing ? enclosing : g_getenv("DRYPMU_KERNEL");
	char *real = tree ? realpath(tree, NULL) : NULL;

	if (real && (has(real, ".git") || (has(real, "HEAD") && has(real, "objects"))))
		return real;
	free(real);
	bad_input(error,
		  "%s is not a kernel's git tree; to name commits, run drypmu in one or give "
		  "--kernel its top folder",
		  tree && *tree ? tree : "the current directory");
	return NULL;
}

static char *as_line(GString *output)
{
	return output ? g_strchomp(g_string_free(output, false)) : NULL;
}

char *repository_resolve(const char *tree, const char *revision, GError **error)
{
	g_autofree char *git_dir = git_dir_of(tree);
	g_autofree char *commit = g_strconcat(revision, "^{commit}", NULL);
	g_autoptr(GError) cause = NULL;
	g_autofree char *id = as_line(git_output(git_dir, NULL, &cause, "rev-parse", "--quiet",
						 "--verify", "--end-of-options", commit, NULL));

	if (id && g_ascii_isxdigit(*id))
		return g_steal_pointer(&id);
	if (cause && *cause->message)
		g_propagate_prefixed_error(error, g_steal_pointer(&cause),
					   "cannot find %s in %s: ", revision, tree);
	else
		bad_input(error, "%s has no commit %s", tree, revision);
	return NULL;
}

static bool is_blob(const char *tree, const char *path, const char *id)
{
	g_autoptr(GChecksum) hash =
		g_checksum_new(strlen(id) == 2 * (size_t)g_checksum_type_get_length(G_CHECKSUM_SHA1)
				       ? G_CHECKSUM_SHA1
				       : G_CHECKSUM_SHA256);
	g_autofree char *file = g_build_filename(tree, path, NULL);
	g_autofree char *contents = g_file_read_link(file, NULL);
	g_autofree char *heading = NULL;
	size_t size = contents ? strlen(contents) : 0;

	if (!contents && !g_file_get_contents(file, &contents, &size, NULL))
		return false;
	heading = g_strdup_printf("blob %zu", size);
	g_checksum_update(hash, (guchar *)heading, (gssize)strlen(heading) + 1);
	g_checksum_update(hash, (guchar *)contents, (gssize)size);
	return g_str_equal(g_checksum_get_string(hash), id);
}

/* `git status` would refresh the index. diff-index goes by times, so what it lists is read. */
bool repository_has_changes(const char *tree)
{
	g_autoptr(GString) list =
		has(tree, ".git")
			? git_output(NULL, NULL, NULL, "-C", tree, "--git-dir=.git", "-c",
				     "core.fsmonitor=", "diff-index", "-z", "HEAD", "--", NULL)
			: NULL;

	/* Each record is ":MODE MODE ID ID STATUS", a NUL, the path and a NUL. */
	for (const char *at = list ? list->str : NULL; list && at < list->str + list->len;) {
		g_auto(GStrv) fields = g_strsplit(at, " ", -1);
		const char *path = at + strlen(at) + 1;

		if (g_strv_length(fields) < 3 ||
		    (subset_contains(path) && !is_blob(tree, path, fields[2])))
			return true;
		at = path + strlen(path) + 1;
	}
	return false;
}

/* @record is the id, the parents, the author and the subject, with tabs between them. */
static bool read_commit(const char *git_dir, const char *record, GPtrArray *patches, GError **error)
{
	g_auto(GStrv) fields = g_strsplit(record, "\t", 4);
	g_autoptr(GString) diff = NULL;
	g_autofree char *title = NULL;
	g_autofree char *name = NULL;

	if (g_strv_length(fields) < 4)
		return true;
	title = text_printable(g_strchomp(fields[3]));
	name = g_strdup_printf("commit %.12s (\"%s\")", fields[0], title);
	if (strchr(fields[1], ' '))
		return bad_input(error,
				 "%s is a merge; name a range without merges, or rebase the branch",
				 name);
	diff = git_output(git_dir, NULL, error, "diff-tree", "--patch", "--binary", "-M",
			  "--no-commit-id", fields[0], NULL);
	if (diff)
		g_ptr_array_add(patches,
				series_patch_new(name, *title ? title : name, fields[2], diff));
	return diff != NULL;
}

static bool read_commits(const char *git_dir, const char *from, const char *to, GPtrArray *patches,
			 GError **error)
{
	g_autofree char *list = as_line(git_output(
		git_dir, NULL, error, "rev-list", "--reverse", "--topo-order", "--encoding=UTF-8",
		"--format=%H%x09%P%x09%an <%ae>%x09%s%x09", to, "--not", from, "--", NULL));
	g_auto(GStrv) records = list ? g_strsplit(list, "\n", -1) : NULL;

	for (char **record = records; record && *record; record++)
		if (!read_commit(git_dir, *record, patches, error))
			return false;
	return list != NULL;
}

char *repository_read_range(const char *tree, const char *range, GPtrArray *patches, GError **error)
{
	g_auto(GStrv) ends = g_strsplit(range, strstr(range, "...") ? "..." : "..", 2);
	g_autofree char *git_dir = git_dir_of(tree);
	g_autofree char *from = repository_resolve(tree, *ends[0] ? ends[0] : "HEAD", error);
	g_autofree char *to =
		from ? repository_resolve(tree, *ends[1] ? ends[1] : "HEAD", error) : NULL;
	g_autofree char *base = NULL;

	if (!to)
		return NULL;
	base = as_line(git_output(git_dir, NULL, NULL, "merge-base", from, to, NULL));
	if (!base || g_str_equal(base, to)) {
		bad_input(error,
			  base ? "the range %s has no commits; the base comes first, as in "
				 "origin/master..HEAD"
			       : "the ends of the range %s have no common ancestor",
			  range);
		return NULL;
	}
	return read_commits(git_dir, from, to, patches, error) ? g_steal_pointer(&base) : NULL;
}

struct entry {
	const char *path;
	bool is_executable;
};

/* Each answer is a line that ends in a size, that many bytes and a newline; or "... missing". */
static bool write_replies(const GString *replies, const GArray *entries, const char *directory,
			  GError **error)
{
	const char *at = replies->str;

	for (unsigned int i = 0; i < entries->len; i++) {
		const struct entry *entry = &g_array_index(entries, struct entry, i);
		g_autofree char *heading = g_strndup(at, strcspn(at, "\n"));
		g_autofree char *file = g_build_filename(directory, entry->path, NULL);
		const char *last_word = strrchr(heading, ' ');
		size_t size;

		if (!last_word || !g_ascii_isdigit(last_word[1]))
			return bad_input(
				error,
				"the git repository lacks the contents of files; fetch them");
		size = g_ascii_strtoull(last_word + 1, NULL, 10);
		at += strlen(heading) + 1;
		/* Anything else is a link to a directory, or to nothing in the tree. */
		if (strstr(heading, " blob ") &&
		    !files_write_with_parents(file, at, size, entry->is_executable ? 0755 : 0644,
					      error))
			return false;
		at += size + 1;
	}
	return true;
}

static bool export_batch(const char *git_dir, GString *requests, GArray *entries,
			 const char *directory, GError **error)
{
	g_autoptr(GString) replies = git_output(git_dir, requests, error, "cat-file", "--batch",
						"--buffer", "--follow-symlinks", NULL);
	bool ok = replies && write_replies(replies, entries, directory, error);

	g_string_truncate(requests, 0);
	g_array_set_size(entries, 0);
	progress_tick();
	return ok;
}

/* Not by git archive or checkout-index, which obey attributes and run filters. */
bool repository_export(const char *tree, const char *commit, const char *directory, GError **error)
{
	g_autofree char *git_dir = git_dir_of(tree);
	g_autoptr(GString) list =
		git_output(git_dir, NULL, error, "ls-tree", "-rz", "--full-tree", commit, NULL);
	g_autoptr(GArray) entries = g_array_new(false, false, sizeof(struct entry));
	g_autoptr(GString) requests = g_string_new(NULL);

	if (!list)
		return false;
	/* Each record is "MODE blob ID", a tab and the path. */
	for (const char *at = list->str; at < list->str + list->len; at += strlen(at) + 1) {
		const char *id = at + strlen("100644 blob ");
		const struct entry entry = { strchr(at, '\t') + 1, g_str_has_prefix(at, "100755") };

		if (g_str_has_prefix(at, "160000") || !subset_contains(entry.path) ||
		    diff_path_leaves_tree(entry.path) || strchr(entry.path, '\n'))
			continue;
		if (g_str_has_prefix(at, "120000"))
			g_string_append_printf(requests, "%s:%s\n", commit, entry.path);
		else
			g_string_append_printf(requests, "%.*s\n", (int)strcspn(id, "\t"), id);
		g_array_append_val(entries, entry);
		if (entries->len == FILES_PER_BATCH &&
		    !export_batch(git_dir, requests, entries, directory, error))
			return false;
	}
	return export_batch(git_dir, requests, entries, directory, error);
}

GString *repository_read_file(const char *tree, const char *commit, const char *path,
			      GError **error)
{
	g_autofree char *git_dir = git_dir_of(tree);
	g_autofree char *object = g_strconcat(commit, ":", path, NULL);

	return git_output(git_dir, NULL, error, "cat-file", "blob", object, NULL);
}
