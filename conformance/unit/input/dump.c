// SPDX-License-Identifier: GPL-2.0-only
/* The CPUs here are made up. */

#include "conformance/input/identity.h"
#include "conformance/unit/input/fixture.h"
#include "models/capability.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

#define INTEL 0x756e6547, 0x6c65746e, 0x49656e69
#define AMD 0x68747541, 0x444d4163, 0x69746e65
#define LONG_MODE 0x20000000

static const struct dry_leaf hybrid[] = {
	{ 0x0, 0, { 0x23, INTEL } },
	{ 0x1, 0, { 0xb06a2, 0, 0x14, 0x200000 } },
	{ 0x4, 0, { 1, 2, 3, 4 } },
	{ 0x7, 0, { 1, 0x2000000, 0, 0x88000 } },
	{ 0x7, 1, { 0x100 } },
	{ 0xa, 0, { 0x7300405 } },
	{ 0x14, 0, { 1, 0xf, 7 } },
	{ 0x14, 1, { 0x2490002, 0x3f00ff } },
	{ 0x15, 0, { 2, 0xaa } },
	{ 0x16, 0, { 3000 } },
	{ 0x1a, 0, { 0x40000001 } },
	{ 0x1c, 0, { 0xb } },
	{ 0x23, 0, { 0xb } },
	{ 0x23, 1, { 0xff } },
	{ 0x23, 2, { 0 } },
	{ 0x23, 3, { 0x7f } },
	{ 0x80000000, 0, { 0x80000008 } },
	{ 0x80000001, 0, { 0, 0, 0, LONG_MODE } },
	{ 0x80000008, 0, { 0x302a } },
	{ 0 },
};

/* Leaf 14H is above its maximum. */
static const struct dry_leaf zen[] = {
	{ 0x0, 0, { 0x1, AMD } },
	{ 0x1, 0, { 0xa00f82 } },
	{ 0x14, 0, { 1, 0xf, 7 } },
	{ 0x80000000, 0, { 0x80000022 } },
	{ 0x80000001, 0, { 0, 0, 0x400, LONG_MODE } },
	{ 0x80000008, 0, { 0x3030 } },
	{ 0x8000001b, 0, { 0x3ff } },
	{ 0x80000022, 0, { 1 } },
	{ 0 },
};

enum format {
	RAW,
	AIDA,
	OLD_AIDA,
	FORMAT_COUNT
};

static void append_cpu(GString *text, enum format format, const struct dry_leaf *leaves, bool atom)
{
	g_string_append(text, format == RAW ? "CPU 0:\n" : "------[ Logical CPU #0 ]------\n\n");
	for (; leaves->leaf || leaves->value[DRY_EAX]; leaves++) {
		struct dry_leaf leaf = *leaves;
		const uint32_t *v = leaf.value;

		if (atom && leaf.leaf == 0x1a)
			leaf.value[DRY_EAX] = 0x20000001;
		if (atom && leaf.leaf == 0x14 && !leaf.subleaf)
			leaf.value[DRY_ECX] |= 0x80000000;
		if (format == RAW)
			g_string_append_printf(
				text,
				"   0x%08x 0x%02x: eax=0x%08x ebx=0x%08x ecx=0x%08x edx=0x%08x\n",
				leaf.leaf, leaf.subleaf, v[0], v[1], v[2], v[3]);
		else if (format == AIDA)
			g_string_append_printf(text,
					       "CPUID %08X: %08X-%08X-%08X-%08X [SL %02X] [x]\n",
					       leaf.leaf, v[0], v[1], v[2], v[3], leaf.subleaf);
		else
			g_string_append_printf(text, "CPUID %08X  \t%08X-%08X-%08X-%08X\n",
					       leaf.leaf, v[0], v[1], v[2], v[3]);
	}
}

static GString *hybrid_dump(enum format format)
{
	GString *text = g_string_new(NULL);

	for (int cpu = 0; cpu < 4; cpu++)
		append_cpu(text, format, hybrid, cpu >= 2);
	return text;
}

static const struct profile *try_load(const char *path, const GString *text, GError **error)
{
	ck_assert(g_file_set_contents(path, text->str, text->len, NULL));
	return catalog_profile(fixture_catalog(), path, error);
}

static const struct profile *load(const char *path, const GString *text)
{
	g_autoptr(GError) error = NULL;
	const struct profile *profile = try_load(path, text, &error);

	ck_assert_msg(profile, "%s", error ? error->message : "");
	return profile;
}

static void assert_dump_refused(const GString *text, const char *message)
{
	assert_refused(try_load("cpu.txt", text, &error), message);
}

static void assert_is_the_hybrid(const struct profile *profile)
{
	for (size_t i = 0; i < PROFILE_CORE_TYPES; i++) {
		const struct dry_identity *identity = &profile->core_types[i];

		ck_assert_uint_eq(dry_capability_get(identity, DRY_CAP_PT_LIP), i);
		ck_assert_uint_eq(dry_capability_get(identity, DRY_CAP_PT_CYC_THRESHOLDS), 0xff);
		ck_assert_uint_eq(dry_capability_get(identity, DRY_CAP_TSC_NUMERATOR), 0xaa);
		ck_assert_uint_eq(dry_capability_get(identity, DRY_CAP_PHYSICAL_BITS), 42);
		/* All but 0x4 and the end mark. */
		ck_assert_uint_eq(identity->leaf_count, G_N_ELEMENTS(hybrid) - 2);
	}
}

TEST_RANGE(each_format_gives_both_core_types, 0, FORMAT_COUNT)
{
	g_autoptr(GString) text = hybrid_dump(_i);

	assert_is_the_hybrid(load("cpu.txt", text));
}

TEST(one_cpu_of_a_hybrid_stands_for_all)
{
	g_autoptr(GString) text = g_string_new(NULL);
	const struct profile *profile;

	append_cpu(text, RAW, hybrid, true);
	profile = load("cpu.txt", text);
	for (size_t i = 0; i < PROFILE_CORE_TYPES; i++)
		ck_assert(dry_capability_get(&profile->core_types[i], DRY_CAP_PT_LIP));
}

enum saving {
	BOM,
	CRLF,
	CR,
	BLANKS,
	QUOTED,
	PROMPT,
	UPPER,
	LOWER,
	UTF16_LE,
	UTF16_BE,
	SAVING_COUNT
};

static void widen(GString *text, bool big_endian)
{
	g_autofree char *narrow = g_strdup(text->str);

	g_string_assign(text, big_endian ? "" : "\xff\xfe");
	for (const char *c = narrow; *c; c++) {
		g_string_append_c(text, big_endian ? 0 : *c);
		g_string_append_c(text, big_endian ? *c : 0);
	}
}

static void save_as(GString *text, enum saving saving)
{
	static const char *const line_ends[SAVING_COUNT] = {
		[CRLF] = "\r\n",
		[CR] = "\r",
		[BLANKS] = " \n\n",
		[QUOTED] = "\n> ",
	};

	if (line_ends[saving])
		g_string_replace(text, "\n", line_ends[saving], 0);
	else if (saving == BOM)
		g_string_prepend(text, "\xef\xbb\xbf");
	else if (saving == PROMPT)
		g_string_prepend(text, "{me@caf\xe9} ~$ cpuid -r\n");
	else if (saving == UPPER)
		g_string_ascii_up(text);
	else if (saving == LOWER)
		g_string_ascii_down(text);
	else
		widen(text, saving == UTF16_BE);
}

TEST_RANGE(how_it_was_saved_makes_no_difference, 0, (FORMAT_COUNT * SAVING_COUNT))
{
	g_autoptr(GString) text = hybrid_dump(_i % FORMAT_COUNT);

	save_as(text, _i / FORMAT_COUNT);
	assert_is_the_hybrid(load("cpu.txt", text));
}

TEST_RANGE(msrs_come_from_the_dump_or_else_are_assumed, 0, PROFILE_CORE_TYPES)
{
	g_autoptr(GString) text = hybrid_dump(AIDA);
	const struct dry_identity *identity;
	uint64_t value;

	fixture_write("vectors/assumed.json",
		      "{'format': 1, 'assumed': [{'msr': '0xce', 'value': 1, 'why': 'w'},"
		      "{'msr': '0x485', 'value': 2, 'why': 'w'}]}");
	g_string_append(text, "------[ MSR Registers ]------\n"
			      "MSR 00000010: 0000-0000-0000-0001\n"
			      "MSR 000000CE: 1234-0000-0000-1F00 [note]\n"
			      "MSR 00000485: < FAILED >\n"
			      "MSR 000000CE: 0000-0000-0000-0000\n");
	identity = &load("cpu.txt", text)->core_types[_i];
	ck_assert(dry_identity_msr(identity, 0xce, &value) && value == 0x1234000000001f00);
	ck_assert(dry_identity_msr(identity, 0x485, &value) && value == 2);
	ck_assert_uint_eq(identity->msr_count, 2);
}

TEST_RANGE(an_amd_dump_gets_its_errata_and_no_echoes, 0, PROFILE_CORE_TYPES)
{
	g_autoptr(GString) text = g_string_new("MSR 000000CE: 0000-0000-0000-1F00\n");
	const struct dry_identity *identity;

	fixture_write("vectors/errata.json",
		      "{'format': 1, 'parts': ["
		      "{'errata': ['1197'], 'vendor': 'amd', 'family': 25, 'models': [[0, 8]],"
		      " 'about': 'a'},"
		      "{'errata': ['718'], 'vendor': 'amd', 'family': 25, 'models': [7, [9, 15]],"
		      " 'about': 'a'},"
		      "{'errata': ['420'], 'vendor': 'amd', 'family': 16, 'about': 'a'},"
		      "{'errata': ['TGL052'], 'vendor': 'intel', 'family': 25, 'about': 'a'}]}");
	append_cpu(text, AIDA, zen, false);
	identity = &load("cpu.txt", text)->core_types[_i];
	ck_assert_uint_eq(identity->errata, 1 << DRY_ERRATUM_1197);
	ck_assert(dry_capability_get(identity, DRY_CAP_CORE_AMD_V2));
	ck_assert(!identity_has_leaf(identity, 0x14, 0));
	ck_assert_uint_eq(identity->msr_count, 0);
}

TEST(the_file_names_the_profile)
{
	g_autoptr(GString) text = hybrid_dump(RAW);
	const struct profile *profile = load("vectors/my cpu #2.txt", text);

	ck_assert_str_eq(profile->name, "my cpu _2.txt");
	ck_assert_str_eq(profile->argument, "vectors/my cpu #2.txt");
	fixture_write("profile", PROFILE("mine", "'msrs': {'0xf5': 2}"));
	ck_assert_str_eq(catalog_profile(fixture_catalog(), "profile", NULL)->name, "mine");
}

/* Each changes the first place at which it finds @old in a raw dump. */
static const struct {
	const struct dry_leaf *cpu;
	const char *old, *new, *message;
} damage[] = {
	{ hybrid, "0x00000000 0x00", "",
	  "cpu.txt: the dump lacks CPUID leaf 0x0 of its first CPU*" },
	{ hybrid, "0x00000001 0x00", "", "*leaf 0x1 of*cpuid -r*" },
	{ hybrid, "0x00000007 0x00", "", "*leaf 0x7 of*" },
	{ hybrid, "0x00000007 0x01", "", "*leaf 0x7.1 of*" },
	{ hybrid, "0x0000000a 0x00", "", "*leaf 0xa of*" },
	{ hybrid, "0x00000014 0x00", "", "*leaf 0x14 of*" },
	{ hybrid, "0x00000014 0x01", "", "*leaf 0x14.1 of*" },
	{ hybrid, "0x00000015 0x00", "", "*leaf 0x15 of*" },
	{ hybrid, "0x0000001a 0x00", "", "*leaf 0x1a of*" },
	{ hybrid, "0x00000023 0x03", "", "*leaf 0x23.3 of*" },
	{ hybrid, "0x80000000 0x00", "", "*leaf 0x80000000 of*" },
	{ hybrid, "0x80000008 0x00", "", "*leaf 0x80000008 of*" },
	{ zen, "0x8000001b 0x00", "", "*leaf 0x8000001b of*" },
	{ zen, "0x80000022 0x00", "", "*leaf 0x80000022 of*" },
	{ zen, "eax=0x00000001", "eax=0x00000007", "*leaf 0x7 of*" },
	{ zen, "eax=0x00a00f82", "eax=0x00a00f8", "cpu.txt:3: the values on this line are cut*" },
	{ zen, "edx=0x69746e65", "edx=0x69746e650", "cpu.txt:2: *garbled*" },
	{ zen, "CPU 0:", "CPUID 00000001: 00A00F82-0000", "cpu.txt:1: *garbled*" },
	{ zen, "CPU 0:", "MSR 000001A0: 0000-0000-00", "cpu.txt:1: *garbled*" },
	{ zen, "ebx=0x68747541", "ebx=0x0a747541", "*the vendor is 'Aut?enticAMD', but*" },
	{ hybrid, "eax=0x02490002", "eax=0x00000000", "*leaf 0x14.1 lists no periods*" },
	{ hybrid, "ecx=0x00000014", "ecx=0x80000004", "*made under a hypervisor*" },
	{ zen, "edx=0x20000000", "edx=0x00000000", "*this CPU has no 64-bit mode*" },
};

TEST_EACH(a_damaged_dump_is_refused, damage)
{
	g_autoptr(GString) text = g_string_new(NULL);

	append_cpu(text, RAW, damage[_i].cpu, false);
	ck_assert_uint_eq(g_string_replace(text, damage[_i].old, damage[_i].new, 1), 1);
	assert_dump_refused(text, damage[_i].message);
}

TEST(the_second_core_type_must_be_whole_too)
{
	g_autoptr(GString) text = g_string_new(NULL);

	append_cpu(text, RAW, hybrid, false);
	append_cpu(text, RAW, hybrid, true);
	g_string_truncate(text, g_strrstr(text->str, "0x80000001 0x00") - text->str);
	assert_dump_refused(text, "*leaves 0x80000001, 0x80000008 of its second core type*");
}

TEST(the_assumed_values_must_fit)
{
	g_autoptr(GString) table = g_string_new("{'format': 1, 'assumed': [");
	g_autoptr(GString) text = hybrid_dump(RAW);

	for (int i = 0; i < DRY_MAX_CONSTANT_MSRS; i++)
		g_string_append_printf(table, "%s{'msr': '0x%x', 'value': 0, 'why': 'w'}",
				       i ? "," : "", i);
	fixture_write("vectors/assumed.json", g_string_append(table, "]}")->str);
	g_string_append(text, "MSR 000000CE: 0000-0000-0000-1F00\n");
	assert_dump_refused(text, "cpu.txt: with the assumed values it has more than*");
}

static const struct refusal foreign[] = {
	{ " \n", "cpu.txt: the file is empty\ndrypmu reads the output of `cpuid -r`*" },
	{ "\x1f\x8b\x08", "*compressed*" },
	{ "\177ELF\2\1\1", "*a binary file*" },
	{ "version=0.6\nbasic_cpuid[0]=00000001 00000002 00000003 00000004\n", "*libcpuid*" },
	{ "CPU 0:\n   vendor_id = \"GenuineIntel\"\n", "*`cpuid`, without -r*" },
	{ "processor\t: 0\nvendor_id\t: GenuineIntel\n", "*/proc/cpuinfo*" },
	{ "Architecture:  x86_64\n", "*lscpu*" },
	{ "CPU-Z TXT Report\n", "*CPU-Z*" },
	{ "\n<!DOCTYPE html>\n", "*a web page*" },
	{ "bash: cpuid: command not found\n", "*no CPUID leaf was found*" },
};

TEST_EACH(another_format_is_refused_by_name, foreign)
{
	g_autoptr(GString) text = g_string_new(foreign[_i].input);

	assert_dump_refused(text, foreign[_i].message);
}

TEST(a_missing_file_is_not_taken_for_a_name)
{
	assert_refused(catalog_profile(fixture_catalog(), "gone.txt", &error),
		       "gone.txt: cannot read it: *");
}
