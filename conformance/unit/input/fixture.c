// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/input/fixture.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#define LEAVES(signature, physical_bits, features, pt_features)                             \
	"'cpuid': {'0x1': ['" signature "', 0, 0, 0], '0x7.0': [0, '" features "', 0, 0], " \
	"'0x14.0': [1, " pt_features ", 7, 0], '0x80000008': [" physical_bits ", 0, 0, 0]}"
#define WITH_PT "0x2000000"

static const struct {
	const char *path;
	const char *text;
} files[] = {
	{ "vectors/assumed.json", "{'format': 1}" },
	{ "vectors/errata.json", "{'format': 1}" },
	{ "vectors/rules/pt.json",
	  "{'format': 1, 'rules': ["
	  "{'id': 'PT-A', 'grade': 'M', 'source': 'SDM', 'summary': 'A holds.'},"
	  "{'id': 'PT-D', 'grade': 'D', 'source': 'pt.c', 'summary': 'D holds.'},"
	  "{'id': 'PT-R', 'grade': 'R', 'source': 'none', 'summary': 'R holds.'}]}" },
	{ "vectors/known/pt.json",
	  "{'format': 1, 'findings': ["
	  "{'id': 'old-bug', 'about': 'It leaks.', 'cases': ['pt/a/'], 'symptoms': [{'check':"
	  " 'leak'}], 'consequences': [{'check': 'expect', 'as': ['too low']}]},"
	  "{'id': 'fixed-bug', 'about': 'It warns.', 'cases': ['core/', 'pt/'], 'symptoms':"
	  " [{'check': 'warn', 'as': ['WARN']}, {'check': 'warning', 'in': ['pt_config_start']}],"
	  " 'upstream': 'abc123',"
	  " 'fixed_in': ['6.12.50', '6.17']},"
	  "{'id': 'narrow-bug', 'about': 'It faults.', 'cases': ['pt/a/'], 'when': ['suspend'],"
	  " 'has': ['pt'], 'lacks': ['pt.TGL052'], 'symptoms': [{'check': 'gp', 'rule': 'PT-A',"
	  " 'in': ['pt_config_start'], 'when': ['nmi']}]}]}" },
	{ "vectors/cpus/plain.json", PROFILE("plain", LEAVES("0x306c3", "39", "0x0", "0")) },
	{ "vectors/cpus/older.json", PROFILE("older", LEAVES("0x306d4", "39", WITH_PT, "1")) },
	{ "vectors/cpus/newer.json", PROFILE("newer", LEAVES("0x40671", "46", WITH_PT, "1")) },
	{ "vectors/cpus/mtc.json", PROFILE("mtc", LEAVES("0x506e3", "39", WITH_PT, "9")) },
	{ "vectors/cpus/hybrid.json",
	  PROFILE("hybrid",
		  "'other_core_type': {'cpuid': {'0x14.0': [1, 9, '0x80000007', 0]}}, " LEAVES(
			  "0x90672", "39", WITH_PT, "9")) },
};

static char *folder;
static struct catalog *catalog;

static char *requote(const char *text)
{
	return g_strdelimit(g_strdup(text), "'", '"');
}

void fixture_write(const char *path, const char *text)
{
	g_autofree char *parent = g_path_get_dirname(path);
	g_autofree char *json = requote(text);

	ck_assert_int_eq(g_mkdir_with_parents(parent, 0700), 0);
	ck_assert(g_file_set_contents(path, json, -1, NULL));
}

void fixture_set_up(void)
{
	folder = g_dir_make_tmp("drypmu-test-XXXXXX", NULL);
	ck_assert_ptr_nonnull(folder);
	ck_assert_int_eq(chdir(folder), 0);
	for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
		fixture_write(files[i].path, files[i].text);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
			G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *position)
{
	return remove(path);
}

void fixture_tear_down(void)
{
	catalog_free(catalog);
	catalog = NULL;
	ck_assert_int_eq(chdir("/"), 0);
	ck_assert_int_eq(nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
	g_free(folder);
}

struct catalog *fixture_catalog(void)
{
	g_autoptr(GError) error = NULL;

	if (!catalog)
		catalog = catalog_load(".", &error);
	ck_assert_msg(catalog, "%s", error ? error->message : "");
	return catalog;
}

void assert_input_error(const GError *error, const char *message)
{
	g_autofree char *glob = requote(message);

	ck_assert_msg(error, "nothing was refused; expected: %s", glob);
	ck_assert(error->domain == INPUT_ERROR);
	ck_assert_msg(g_pattern_match_simple(glob, error->message), "got: %s\nexpected: %s",
		      error->message, glob);
}

void assert_vector_refused(const struct refusal *refusal)
{
	struct vector_set *set = vector_set_new();

	fixture_write("f", refusal->input);
	assert_refused(vector_set_load_file(set, fixture_catalog(), "f", &error), refusal->message);
	vector_set_free(set);
}
