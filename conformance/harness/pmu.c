// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/pmu.h"

#include <glib.h>
#include <string.h>

const struct pmu *pmu_with_id(const char *id)
{
	for_each_pmu(pmu)
		if (g_strcmp0(pmu->id, id) == 0)
			return pmu;
	return NULL;
}

const struct pmu *pmu_in_name(const char *name)
{
	const size_t length = strcspn(name, "./_");

	for_each_pmu(pmu)
		if (strncmp(name, pmu->id, length) == 0 && !pmu->id[length])
			return pmu;
	return NULL;
}

const struct pmu *pmu_of_unit(enum sim_unit_id unit)
{
	for_each_pmu(pmu)
		if (pmu->unit == unit)
			return pmu;
	return NULL;
}

const struct pmu *pmu_of_driver(const char *path)
{
	for_each_pmu(pmu)
		if (pmu->driver && g_str_equal(pmu->driver, path))
			return pmu;
	return NULL;
}

const struct pmu *pmu_of_event(const char *event, const struct pmu_device **device)
{
	const size_t length = strcspn(event ?: "", "/");

	for_each_pmu(pmu) {
		for (const struct pmu_device *each = pmu->devices; each->name; each++) {
			if (!event || strncmp(each->name, event, length) != 0 || each->name[length])
				continue;
			if (device)
				*device = each;
			return pmu;
		}
	}
	return NULL;
}

const char *pmu_driver_or(const char *word)
{
	const struct pmu *pmu = pmu_with_id(word);

	return pmu && pmu->driver ? pmu->driver : word;
}
