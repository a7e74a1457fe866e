// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/generator.h"

cJSON *generate_machine(struct generator *generator)
{
	uint64_t *dice = generator->dice;
	cJSON *machine = cJSON_CreateObject();

	if (dice_one_in(dice, 2))
		json_put(machine, "pmi_skid", "%u", dice_size(dice, 8, 30000) - 8);
	if (generator_is_on_x86(generator)) {
		if (dice_one_in(dice, 5))
			json_put(machine, "memory", "'high'");
		if (dice_one_in(dice, 5))
			json_put(machine, "fragmented", "true");
		if (dice_one_in(dice, 10))
			json_put(machine, "pti", "true");
	}
	for_each_pmu(pmu)
		if (pmu->hints->add_options && generator_has(generator, pmu->capability))
			pmu->hints->add_options(dice, generator->state.profile->core_types,
						machine);
	/* It runs the whole case many times. */
	if (dice_one_in(dice, 300))
		json_put(machine, "at_each_boot_allocation", "['ENOENT']");
	if (machine->child)
		return machine;
	cJSON_Delete(machine);
	return NULL;
}
