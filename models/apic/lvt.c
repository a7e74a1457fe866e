// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/apic/lvt.h"

static const struct dry_field entry_fields[] = {
	{ "Vector", DRY_LVT_VECTOR, false },
	{ "DeliveryMode", DRY_LVT_DELIVERY_MODE, false },
	{ "Mask", DRY_LVT_MASK, false },
	{ 0 },
};

const struct dry_register dry_lvt_registers[] = {
	{ "IA32_X2APIC_LVT_PMI", DRY_X2APIC_LVT_PMI, entry_fields },
	{ 0 },
};

void dry_lvt_init(struct dry_lvt *lvt, const struct dry_port *port)
{
	*lvt = (struct dry_lvt){ .port = port, .pmi = DRY_LVT_MASK };
}

enum dry_access dry_lvt_read(const struct dry_lvt *lvt, uint32_t msr, uint64_t *value)
{
	if (msr != DRY_X2APIC_LVT_PMI)
		return DRY_ACCESS_NOT_MINE;
	*value = lvt->pmi;
	return DRY_ACCESS_OK;
}

enum dry_access dry_lvt_write(struct dry_lvt *lvt, uint32_t msr, uint64_t value)
{
	if (msr != DRY_X2APIC_LVT_PMI)
		return DRY_ACCESS_NOT_MINE;
	lvt->pmi = value & dry_fields_mask(entry_fields);
	return DRY_ACCESS_OK;
}

bool dry_lvt_signal_pmi(struct dry_lvt *lvt)
{
	if (lvt->pmi & DRY_LVT_MASK)
		return false;
	if (dry_get_bits(lvt->pmi, DRY_LVT_DELIVERY_MODE) != DRY_LVT_DELIVER_NMI) {
		dry_port_report(lvt->port, DRY_VIOLATION_UNMODELLED, NULL,
				"a PMI can be delivered only as an NMI");
		return false;
	}
	lvt->pmi |= DRY_LVT_MASK; /* PT-TOPA-12 */
	return true;
}
