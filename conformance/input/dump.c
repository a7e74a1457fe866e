// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/dump.h"

#include <string.h>

#include "conformance/input/dump_foreign.h"
#include "conformance/input/dump_leaves.h"
#include "conformance/input/dump_scan.h"
#include "conformance/input/identity.h"
#include "conformance/input/text_file.h"
#include "models/bits.h"
#include "models/capability.h"

#define LONG_MODE DRY_BIT(29)  /* CPUID.8000_0001H:EDX */
#define HYPERVISOR DRY_BIT(31) /* CPUID.1:ECX */
#define DUMP_AGAIN "Make a whole dump with a recent `cpuid -r > FILE`."

static bool check_vendor(const char *path, const struct dry_identity *cpu, GError **error)
{
	static const enum dry_cpuid_register order[] = { DRY_EBX, DRY_EDX, DRY_ECX };
	char name[13] = { 0 };
	uint32_t leaf[4];

	/* A dump without leaf 0 is refused later, for the missing leaf. */
	if (!identity_has_leaf(cpu, 0, 0))
		return true;
	dry_cpuid(cpu, 0, 0, leaf);
	for (size_t i = 0; i < sizeof(name) - 1; i++) {
		const char c = (char)(leaf[order[i / 4]] >> i % 4 * 8);

		name[i] = g_ascii_isprint(c) ? c : '?';
	}
	if (strcmp(name, "GenuineIntel") == 0 || strcmp(name, "AuthenticAMD") == 0)
		return true;
	return input_fail(
		error,
		"%s: the vendor is \"%s\", but drypmu models only Intel's and AMD's x86 parts\n"
		"`drypmu cpus` lists the profiles that can stand in for it.",
		path, name);
}

static bool keep_leaves(const char *path, const char *which, const struct dry_identity *dumped,
			struct dry_identity *kept, GError **error)
{
	g_autoptr(GString) missing = g_string_new(NULL);

	dump_leaves_keep(dumped, kept, missing);
	if (!missing->len)
		return true;
	return input_fail(
		error, "%s: the dump lacks CPUID %s %s of its %s, which drypmu needs\n" DUMP_AGAIN,
		path, strchr(missing->str, ',') ? "leaves" : "leaf", missing->str, which);
}

static bool check_long_mode(const char *path, const struct dry_identity *cpu, GError **error)
{
	uint32_t leaf[4];

	dry_cpuid(cpu, 0x80000001, 0, leaf);
	if (leaf[DRY_EDX] & LONG_MODE && dry_capability_get(cpu, DRY_CAP_PHYSICAL_BITS))
		return true;
	return input_fail(error,
			  "%s: this CPU has no 64-bit mode, and drypmu runs only x86-64 Linux\n"
			  "`drypmu cpus` lists the profiles that can stand in for it.",
			  path);
}

/* No real part is like these, and Linux would be blamed for what it does on them. */
static bool check_consistency(const char *path, const struct dry_identity *cpu, GError **error)
{
	uint32_t leaf[4];

	dry_cpuid(cpu, 1, 0, leaf);
	if (dry_capability_get(cpu, DRY_CAP_PT_MTC) &&
	    !dry_capability_get(cpu, DRY_CAP_PT_MTC_PERIODS))
		return input_fail(error,
				  "%s: CPUID leaf 0x14.1 lists no periods, although leaf 0x14 "
				  "promises them\n" DUMP_AGAIN,
				  path);
	if (leaf[DRY_ECX] & HYPERVISOR && dry_capability_get(cpu, DRY_CAP_BTS) &&
	    !dry_capability_get(cpu, DRY_CAP_BTS_CPL))
		return input_fail(
			error,
			"%s: it was made under a hypervisor that shows only a part of BTS\n"
			"Make one on bare metal, or see `drypmu cpus` for the profiles.",
			path);
	return true;
}

bool dump_read(const char *path, GString *text, struct dry_identity core_types[2], GError **error)
{
	struct dump_scan scan;
	unsigned int bad_line;

	text_file_narrow(text);
	bad_line = dump_scan(text, &scan);
	if (bad_line)
		return input_fail(
			error,
			"%s:%u: the values on this line are cut short or garbled\n" DUMP_AGAIN,
			path, bad_line);
	if (!scan.first.leaf_count)
		return input_fail(error,
				  "%s: %s\ndrypmu reads the output of `cpuid -r`, "
				  "AIDA64's CPUID dump as text, and JSON profiles.",
				  path, dump_foreign_describe(text));
	if (!check_vendor(path, &scan.first, error))
		return false;
	/* These MSRs are Intel's. */
	if (dry_capability_get(&scan.first, DRY_CAP_VENDOR) == DRY_VENDOR_INTEL)
		core_types[0] = core_types[1] = scan.msrs;
	if (!keep_leaves(path, "first CPU", &scan.first, &core_types[0], error) ||
	    !check_long_mode(path, &core_types[0], error) ||
	    !check_consistency(path, &core_types[0], error))
		return false;
	if (scan.other.leaf_count && dry_capability_get(&core_types[0], DRY_CAP_HYBRID))
		return keep_leaves(path, "second core type", &scan.other, &core_types[1], error);
	core_types[1] = core_types[0];
	return true;
}
