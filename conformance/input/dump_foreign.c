// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/dump_foreign.h"

/* The first that matches. */
static const struct {
	const char *pattern;
	const char *description;
} formats[] = {
	{ "\\A\\s*\\z", "the file is empty" },
	{ "\\A\\x1f\\x8b|\\A\\xfd7zXZ|\\APK\\x03\\x04|\\A\\x28\\xb5\\x2f\\xfd",
	  "this is a compressed file; unpack it first" },
	{ "[\\x00-\\x06]", "this is a binary file" },
	{ "^[ \\t]*basic_cpuid\\[\\d+\\]=", "this is libcpuid's raw format" },
	{ "^[ \\t]*vendor_id\\s*= \"", "this is the decoded output of `cpuid`, without -r" },
	{ "^[ \\t]*(vendor_id|processor)\\s*:",
	  "this is /proc/cpuinfo, which has no CPUID leaves" },
	{ "^[ \\t]*Architecture:", "this is the output of `lscpu`, which has no CPUID leaves" },
	{ "^[ \\t]*CPU-Z ", "this is a CPU-Z report" },
	{ "<!DOCTYPE html|<html", "this is a web page; save the raw file instead" },
};

const char *dump_foreign_describe(const GString *text)
{
	for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
		g_autoptr(GRegex) regex =
			g_regex_new(formats[i].pattern,
				    G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);

		if (g_regex_match_full(regex, text->str, text->len, 0, 0, NULL, NULL))
			return formats[i].description;
	}
	return "this is no CPU profile, and no CPUID leaf was found in it";
}
