// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "conformance/input/part.h"
#include "conformance/record/header.h"

#define TEXT_ALIGNMENT 64

static GByteArray *put_number(GByteArray *section, uint32_t number)
{
	return g_byte_array_append(section, (const guint8 *)&number, sizeof(number));
}

static GByteArray *put_text(GByteArray *section, const char *text)
{
	static const guint8 zeros[TEXT_ALIGNMENT];
	const size_t length = strlen(text), padding = TEXT_ALIGNMENT - length % TEXT_ALIGNMENT;

	put_number(section, length + padding);
	g_byte_array_append(section, (const guint8 *)text, length);
	return g_byte_array_append(section, zeros, padding);
}

static GByteArray *text_section(const char *text)
{
	return put_text(g_byte_array_new(), text);
}

/* Such as "GenuineIntel,6,85,4". */
static char *cpu_id(const struct dry_identity *identity)
{
	const struct part part = part_of(identity);
	uint32_t vendor[4];

	dry_cpuid(identity, 0, 0, vendor);
	return g_strdup_printf("%.4s%.4s%.4s,%u,%u,%u", (const char *)&vendor[DRY_EBX],
			       (const char *)&vendor[DRY_EDX], (const char *)&vendor[DRY_ECX],
			       part.family, part.model, part.stepping);
}

static GByteArray *command_line(GStrv words)
{
	GByteArray *section = put_number(g_byte_array_new(), g_strv_length(words));

	while (*words)
		put_text(section, *words++);
	return section;
}

static GByteArray *event_names(const struct recording *recording)
{
	GByteArray *section = put_number(g_byte_array_new(), recording->event_count);

	put_number(section, PERF_ATTR_SIZE_VER7);
	for (unsigned int i = 0; i < recording->event_count; i++) {
		const struct recorded_event *event = &recording->events[i];

		g_byte_array_append(section, (const guint8 *)&event->attr, PERF_ATTR_SIZE_VER7);
		put_text(put_number(section, 1), event->text);
		g_byte_array_append(section, (const guint8 *)&event->id, sizeof(event->id));
	}
	return section;
}

static GByteArray *pmu_types(const struct recording *recording, const GPtrArray *names)
{
	GByteArray *section = put_number(g_byte_array_new(), names->len);

	for (guint i = 0; i < names->len; i++) {
		const char *type = recording_pmu_file(recording, names->pdata[i], "", "type");

		put_text(put_number(section, strtoul(type, NULL, 10)), names->pdata[i]);
	}
	return section;
}

static GByteArray *put_capabilities(GByteArray *section, const GPtrArray *files)
{
	put_number(section, files->len / 2);
	for (guint i = 0; i < files->len; i++)
		put_text(section, files->pdata[i]);
	return section;
}

/* perf looks here for the depth of the branch records. */
static GByteArray *cpu_capabilities(const struct recording *recording)
{
	g_autoptr(GPtrArray) files = recording_pmu_folder(recording, "cpu", "caps/");

	return files->len ? put_capabilities(g_byte_array_new(), files) : NULL;
}

/* Of the other PMUs. perf reads no further after one that has none. */
static GByteArray *pmu_capabilities(const struct recording *recording, const GPtrArray *names)
{
	GByteArray *section = put_number(g_byte_array_new(), 0);
	uint32_t count = 0;

	for (guint i = 0; i < names->len; i++) {
		g_autoptr(GPtrArray) files =
			recording_pmu_folder(recording, names->pdata[i], "caps/");

		if (!files->len || g_str_equal(names->pdata[i], "cpu"))
			continue;
		put_text(put_capabilities(section, files), names->pdata[i]);
		count++;
	}
	memcpy(section->data, &count, sizeof(count));
	return section;
}

void header_make_features(const struct recording *recording,
			  GByteArray *features[PERF_FILE_FEATURES])
{
	const struct record_request *request = &recording->request;
	g_autoptr(GPtrArray) names = recording_pmus(recording);
	g_autofree char *id = cpu_id(recording->machine.setup.core_types[0]);
	g_autofree char *description = g_strdup_printf("drypmu's model of %s", request->cpu);

	features[PERF_FILE_HOSTNAME] = text_section("drypmu");
	features[PERF_FILE_OSRELEASE] = text_section(request->release);
	features[PERF_FILE_VERSION] = text_section(request->version);
	features[PERF_FILE_ARCH] = text_section("x86_64");
	features[PERF_FILE_NRCPUS] = put_number(put_number(g_byte_array_new(), SIM_CPUS), SIM_CPUS);
	features[PERF_FILE_CPUDESC] = text_section(description);
	features[PERF_FILE_CPUID] = text_section(id);
	features[PERF_FILE_CMDLINE] = command_line(request->command_line);
	features[PERF_FILE_EVENT_DESC] = event_names(recording);
	features[PERF_FILE_PMU_MAPPINGS] = pmu_types(recording, names);
	features[PERF_FILE_CPU_PMU_CAPS] = cpu_capabilities(recording);
	features[PERF_FILE_PMU_CAPS] = pmu_capabilities(recording, names);
	/* It has no contents. With it, `perf report` lists branches and not samples. */
	if (request->branch_filter && !request->call_graph)
		features[PERF_FILE_BRANCH_STACK] = g_byte_array_new();
}
