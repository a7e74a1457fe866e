// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/invent.h"
#include "tools/explore/values.h"

static void break_ibs_firmware(uint64_t *dice, cJSON *machine)
{
	cJSON *firmware = cJSON_CreateObject();

	if (dice_one_in(dice, 3))
		json_put(machine, "ibs_lvt_unset", "true");
	if (dice_one_in(dice, 3))
		json_put(firmware, "forgets_offset", "true");
	if (dice_one_in(dice, 3))
		json_put(firmware, "northbridge", "'%s'", DICE_WORD(dice, "hidden", "locked"));
	if (!firmware->child || dice_one_in(dice, 3)) {
		json_put(firmware, "takes_lvts", "[%s]",
			 DICE_WORD(dice, "0", "1", "0, 1", "1, 2, 3", "0, 1, 2", "0, 1, 2, 3"));
		if (dice_one_in(dice, 3))
			json_put(firmware, "from_cpu", "%u", dice_below(dice, SIM_CPUS));
	}
	cJSON_AddItemToObject(machine, "ibs_firmware", firmware);
}

cJSON *invent_machine(struct inventor *inventor)
{
	uint64_t *dice = inventor->dice;
	cJSON *machine = cJSON_CreateObject();

	if (dice_one_in(dice, 2))
		json_put(machine, "pmi_skid", "%u", dice_size(dice, 8, 30000) - 8);
	if (!inventor_has(inventor, DRY_CAP_ARC)) {
		if (dice_one_in(dice, 5))
			json_put(machine, "memory", "'high'");
		if (dice_one_in(dice, 5))
			json_put(machine, "fragmented", "true");
		if (dice_one_in(dice, 10))
			json_put(machine, "pti", "true");
	}
	if (inventor_has(inventor, DRY_CAP_PT_TOPA) && dice_one_in(dice, 50))
		json_put(machine, "pt_on_at_boot", "%u", dice_below(dice, SIM_CPUS));
	if (inventor_has(inventor, DRY_CAP_IBS) && dice_one_in(dice, 2))
		json_put(machine, "varied_data", "true");
	if (inventor_has(inventor, DRY_CAP_IBS) && dice_one_in(dice, 20))
		break_ibs_firmware(dice, machine);
	/* It runs the whole case many times. */
	if (dice_one_in(dice, 300))
		json_put(machine, "at_each_boot_allocation", "['ENOENT']");
	if (machine->child)
		return machine;
	cJSON_Delete(machine);
	return NULL;
}
