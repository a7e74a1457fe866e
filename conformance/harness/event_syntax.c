// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/event_syntax.h"

#include <string.h>

#include "conformance/input/bit_list.h"

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-"

static bool is_name(const char *text)
{
	return *text && !text[strspn(text, NAME_CHARACTERS)];
}

static const char *parse_term(struct event_spec *spec, char *text)
{
	char *value = strchr(text, '=');
	struct event_term term = { .value = 1 };
	guint64 number;

	if (value) {
		const bool hex = g_ascii_strncasecmp(value + 1, "0x", 2) == 0;

		*value++ = '\0';
		if (!g_ascii_string_to_unsigned(value + (hex ? 2 : 0), hex ? 16 : 10, 0,
						G_MAXUINT64, &number, NULL))
			return "a term's value must be a decimal or 0x number";
		term.value = number;
	}
	if (!is_name(text))
		return "terms are NAME or NAME=NUMBER, with commas between them";
	term.name = g_strdup(text);
	g_array_append_val(spec->terms, term);
	return NULL;
}

#define CACHE(cache, operation, result)                                       \
	PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_##cache |                     \
				    PERF_COUNT_HW_CACHE_OP_##operation << 8 | \
				    PERF_COUNT_HW_CACHE_RESULT_##result << 16

static const struct generic_event {
	const char *name;
	uint32_t type;
	uint64_t config;
} generic_events[] = {
	{ "cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES },
	{ "instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS },
	{ "cache-references", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_REFERENCES },
	{ "cache-misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES },
	{ "branches", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS },
	{ "branch-misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES },
	{ "bus-cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BUS_CYCLES },
	{ "stalled-cycles-frontend", PERF_TYPE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_FRONTEND },
	{ "stalled-cycles-backend", PERF_TYPE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_BACKEND },
	{ "ref-cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_REF_CPU_CYCLES },
	{ "cpu-clock", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK },
	{ "task-clock", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK },
	{ "page-faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS },
	{ "context-switches", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES },
	{ "cpu-migrations", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_MIGRATIONS },
	{ "minor-faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS_MIN },
	{ "major-faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS_MAJ },
	{ "alignment-faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_ALIGNMENT_FAULTS },
	{ "emulation-faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_EMULATION_FAULTS },
	{ "dummy", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY },
	{ "L1-dcache-loads", CACHE(L1D, READ, ACCESS) },
	{ "L1-dcache-load-misses", CACHE(L1D, READ, MISS) },
	{ "L1-dcache-stores", CACHE(L1D, WRITE, ACCESS) },
	{ "L1-dcache-store-misses", CACHE(L1D, WRITE, MISS) },
	{ "L1-dcache-prefetches", CACHE(L1D, PREFETCH, ACCESS) },
	{ "L1-icache-loads", CACHE(L1I, READ, ACCESS) },
	{ "L1-icache-load-misses", CACHE(L1I, READ, MISS) },
	{ "LLC-loads", CACHE(LL, READ, ACCESS) },
	{ "LLC-load-misses", CACHE(LL, READ, MISS) },
	{ "node-loads", CACHE(NODE, READ, ACCESS) },
	{ "dTLB-loads", CACHE(DTLB, READ, ACCESS) },
	{ "dTLB-load-misses", CACHE(DTLB, READ, MISS) },
	{ "iTLB-load-misses", CACHE(ITLB, READ, MISS) },
	{ "branch-loads", CACHE(BPU, READ, ACCESS) },
	{ "branch-load-misses", CACHE(BPU, READ, MISS) },
};

static const char *parse_modifiers(struct event_spec *spec, const char *modifiers)
{
	const bool any_ring = !strpbrk(modifiers, "uk");

	spec->user = any_ring || strchr(modifiers, 'u');
	spec->kernel = any_ring || strchr(modifiers, 'k');
	for (const char *modifier = modifiers; *modifier; modifier++)
		spec->precision += *modifier == 'p';
	if (modifiers[strspn(modifiers, "ukp")] || spec->precision > 3)
		return "the modifiers are u, k and up to three p";
	return NULL;
}

static const char *parse_generic(struct event_spec *spec, const char *text)
{
	g_auto(GStrv) parts = g_strsplit(text, ":", 2);

	for (size_t i = 0; i < G_N_ELEMENTS(generic_events); i++) {
		if (g_strcmp0(generic_events[i].name, parts[0]) == 0) {
			spec->type = generic_events[i].type;
			spec->config = generic_events[i].config;
			return parse_modifiers(spec, parts[1] ? parts[1] : "");
		}
	}
	return "an event is PMU/TERMS/MODIFIERS, such as intel_pt/tsc,mtc_period=3/u, or a generic one, such as cycles:u";
}

const char *event_spec_parse(struct event_spec *spec, const char *text)
{
	g_auto(GStrv) parts = g_strsplit(text, "/", 0);
	g_auto(GStrv) terms = NULL;
	const char *problem;

	*spec = (struct event_spec){ .terms =
					     g_array_new(FALSE, FALSE, sizeof(struct event_term)) };
	if (g_strv_length(parts) != 3 || !is_name(parts[0]))
		return parse_generic(spec, text);
	spec->pmu = g_strdup(parts[0]);
	problem = parse_modifiers(spec, parts[2]);
	terms = g_strsplit(parts[1], ",", 0);
	for (char **term = terms; *term && !problem; term++)
		problem = parse_term(spec, *term);
	return problem;
}

void event_spec_clear(struct event_spec *spec)
{
	for (guint i = 0; i < spec->terms->len; i++)
		g_free(g_array_index(spec->terms, struct event_term, i).name);
	g_array_unref(spec->terms);
	g_free(spec->pmu);
}

static __u64 *member_named(struct perf_event_attr *attr, const char *name)
{
	if (g_str_equal(name, "config"))
		return &attr->config;
	if (g_str_equal(name, "config1"))
		return &attr->config1;
	if (g_str_equal(name, "config3") && attr->size >= EVENT_ATTR_SIZE)
		return (__u64 *)((char *)attr + PERF_ATTR_SIZE_VER7);
	return g_str_equal(name, "config2") ? &attr->config2 : NULL;
}

bool event_term_is_raw(const char *name)
{
	return member_named(&EVENT_ATTR_EMPTY.attr, name);
}

static __u64 *parse_format(const char *format, struct perf_event_attr *attr, uint64_t *mask)
{
	g_auto(GStrv) parts = g_strsplit(format, ":", 2);

	*mask = UINT64_MAX;
	if (!parts[0] || (parts[1] && !bit_list_parse(parts[1], mask)))
		return NULL;
	return member_named(attr, parts[0]);
}

/* A term's bits need not be adjacent: its lowest bit goes in the lowest of them, and so on. */
bool event_format_set(const char *format, struct perf_event_attr *attr, uint64_t value)
{
	uint64_t mask;
	__u64 *member = parse_format(format, attr, &mask);

	for (; member && mask; mask &= mask - 1, value >>= 1)
		*member |= value & 1 ? mask & -mask : 0;
	return member && !value;
}

bool event_format_get(const char *format, const struct perf_event_attr *attr, uint64_t *value)
{
	uint64_t mask;
	const __u64 *member = parse_format(format, (struct perf_event_attr *)attr, &mask);

	*value = 0;
	for (uint64_t bit = 1; member && mask; mask &= mask - 1, bit <<= 1)
		*value |= *member & mask & -mask ? bit : 0;
	return member;
}
