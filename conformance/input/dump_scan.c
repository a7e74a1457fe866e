// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/dump_scan.h"

#include <string.h>

#include "conformance/input/dump_leaves.h"
#include "conformance/input/identity.h"

/*
 * An entry is found anywhere in a line, as published dumps have lost a line break here and there.
 * The values are optional, so that an entry that lacks them is seen to be damaged.
 */
#define GAP "(?:[ \\t]|\\xc2?\\xa0)"
#define HEX(name, digits) "(?<" name ">[0-9a-f]{" digits "})"
#define END "(?=CPU|MSR|[^0-9a-z]|$)"

/* clang-format off */
#define RAW_REGISTER(name) GAP "+" name "=0x" HEX(name, "8")
#define AIDA_REGISTER(name) "[- ]" HEX(name, "8")

/*    0x00000007 0x01: eax=0x00000030 ebx=... */
#define RAW_LEAF \
	"\\b0x" HEX("leaf", "8") "(?:" GAP "+0x" HEX("subleaf", "1,8") ")?:(?=" GAP "+eax=|\\s*$)" \
	"(?:" RAW_REGISTER("eax") RAW_REGISTER("ebx") RAW_REGISTER("ecx") RAW_REGISTER("edx") END ")?"
/* CPUID 00000007: 00000030-00000000-00000000-00000000 [SL 01] */
#define AIDA_LEAF \
	"CPUID" GAP "+" HEX("leaf", "8") "(?::|" GAP ")+" \
	"(?:" HEX("eax", "8") AIDA_REGISTER("ebx") AIDA_REGISTER("ecx") AIDA_REGISTER("edx") END \
	"(?:" GAP "*\\[SL " HEX("subleaf", "1,8") "\\])?)?"
/* MSR 000001A0: 0000-0000-0085-0089 */
#define AIDA_MSR \
	"MSR" GAP "+" HEX("msr", "8") "(?::|" GAP ")+" \
	"(?:(?<value>[0-9a-f]{4}(?:-[0-9a-f]{4}){3})" END "|(?<failed><))?"
/* clang-format on */

struct scanner {
	struct dump_scan *scan;
	struct dry_identity cpu; /* the one being read */
	uint32_t last_leaf, last_subleaf;
};

/* False, with @number unchanged, if the group took no part in the match. */
static bool fetch(const GMatchInfo *match, const char *group, uint64_t *number)
{
	g_autofree char *digits = g_match_info_fetch_named(match, group);

	if (!digits || !*digits)
		return false;
	*number = 0;
	for (const char *c = digits; *c; c++)
		if (g_ascii_isxdigit(*c))
			*number = *number << 4 | g_ascii_xdigit_value(*c);
	return true;
}

/* CPUID.1AH:EAX[31:24], which is 0 where all cores are alike. */
static uint32_t core_type(const struct dry_identity *cpu)
{
	uint32_t value[4];

	dry_cpuid(cpu, 0x1a, 0, value);
	return value[DRY_EAX] >> 24;
}

static void finish_cpu(struct scanner *scanner)
{
	struct dump_scan *scan = scanner->scan;
	const uint32_t type = core_type(&scanner->cpu);

	if (!scan->first.leaf_count)
		scan->first = scanner->cpu;
	else if (!scan->other.leaf_count && type && type != core_type(&scan->first))
		scan->other = scanner->cpu;
	scanner->cpu.leaf_count = 0;
}

static bool take_leaf(struct scanner *scanner, const GMatchInfo *match, uint32_t leaf)
{
	static const char *const names[] = { "eax", "ebx", "ecx", "edx" };
	/* Older dumps list a leaf's subleaves in order, without their numbers. */
	uint64_t subleaf = leaf && leaf == scanner->last_leaf ? scanner->last_subleaf + 1 : 0;
	uint32_t *registers;

	fetch(match, "subleaf", &subleaf);
	scanner->last_leaf = leaf;
	scanner->last_subleaf = subleaf;
	if (!dump_leaf_is_used(leaf, subleaf))
		return true;
	/* The headings differ from one version to the next, but no CPU has a leaf twice. */
	if (leaf == 0 || identity_has_leaf(&scanner->cpu, leaf, subleaf))
		finish_cpu(scanner);
	registers = dry_identity_edit_leaf(&scanner->cpu, leaf, subleaf);
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		uint64_t value;

		if (!fetch(match, names[i], &value))
			return false;
		registers[i] = value;
	}
	return true;
}

static bool take_msr(struct dry_identity *msrs, const GMatchInfo *match, uint32_t address)
{
	uint64_t value;

	if (address != DRY_MSR_PLATFORM_INFO && address != DRY_MSR_MISC_ENABLE &&
	    address != DRY_MSR_VMX_MISC)
		return true;
	if (dry_identity_msr(msrs, address, &value) || fetch(match, "failed", &value))
		return true;
	if (!fetch(match, "value", &value))
		return false;
	*dry_identity_edit_msr(msrs, address) = value;
	return true;
}

static bool scan_line(struct scanner *scanner, const GRegex *entry, const char *line, size_t length)
{
	g_autoptr(GMatchInfo) match = NULL;
	uint64_t number;

	g_regex_match_full(entry, line, length, 0, 0, &match, NULL);
	for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
		if (fetch(match, "leaf", &number) && !take_leaf(scanner, match, number))
			return false;
		if (fetch(match, "msr", &number) && !take_msr(&scanner->scan->msrs, match, number))
			return false;
	}
	return true;
}

unsigned int dump_scan(const GString *text, struct dump_scan *scan)
{
	g_autoptr(GRegex) entry =
		g_regex_new(RAW_LEAF "|" AIDA_LEAF "|" AIDA_MSR,
			    G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DUPNAMES, 0, NULL);
	const char *const end = text->str + text->len;
	struct scanner scanner = { .scan = scan };
	unsigned int number = 1;

	*scan = (struct dump_scan){ 0 };
	for (const char *line = text->str; line < end; number++) {
		const char *newline = memchr(line, '\n', end - line);
		const size_t length = (newline ? newline : end) - line;

		if (!scan_line(&scanner, entry, line, length))
			return number;
		line += length + 1;
	}
	finish_cpu(&scanner);
	return 0;
}
