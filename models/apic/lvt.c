// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/apic/lvt.h"

#include "models/capability.h"

static const struct dry_field entry_fields[] = {
	{ "Vector", DRY_LVT_VECTOR, false },
	{ "DeliveryMode", DRY_LVT_DELIVERY_MODE, false },
	{ "Mask", DRY_LVT_MASK, false },
	{ 0 },
};

const struct dry_register dry_lvt_registers[] = {
	{ "IA32_X2APIC_LVT_PMI", DRY_X2APIC_LVT_PMI, entry_fields },
	{ "X2APIC_EXT_LVT0", DRY_X2APIC_EXT_LVT(0), entry_fields },
	{ "X2APIC_EXT_LVT1", DRY_X2APIC_EXT_LVT(1), entry_fields },
	{ "X2APIC_EXT_LVT2", DRY_X2APIC_EXT_LVT(2), entry_fields },
	{ "X2APIC_EXT_LVT3", DRY_X2APIC_EXT_LVT(3), entry_fields },
	{ 0 },
};

void dry_lvt_init(struct dry_lvt *lvt, const struct dry_identity *identity,
		  const struct dry_port *port)
{
	*lvt = (struct dry_lvt){
		.port = port,
		.masks_on_delivery = dry_capability_get(identity, DRY_CAP_VENDOR) != DRY_VENDOR_AMD,
		.pmi = DRY_LVT_MASK
	};
	for (size_t i = 0; i < DRY_LVT_EXTENDED_COUNT; i++)
		lvt->extended[i] = DRY_LVT_MASK; /* IBS-INT-04 */
}

static bool is_extended(uint32_t msr)
{
	return msr >= DRY_X2APIC_EXT_LVT(0) && msr < DRY_X2APIC_EXT_LVT(DRY_LVT_EXTENDED_COUNT);
}

enum dry_access dry_lvt_read(const struct dry_lvt *lvt, uint32_t msr, uint64_t *value)
{
	if (msr == DRY_X2APIC_LVT_PMI)
		*value = lvt->pmi;
	else if (is_extended(msr))
		*value = lvt->extended[msr - DRY_X2APIC_EXT_LVT(0)];
	else
		return DRY_ACCESS_NOT_MINE;
	return DRY_ACCESS_OK;
}

enum dry_access dry_lvt_write(struct dry_lvt *lvt, uint32_t msr, uint64_t value)
{
	const uint32_t entry = value & dry_fields_mask(entry_fields);

	if (msr == DRY_X2APIC_LVT_PMI)
		lvt->pmi = entry;
	else if (is_extended(msr))
		lvt->extended[msr - DRY_X2APIC_EXT_LVT(0)] = entry;
	else
		return DRY_ACCESS_NOT_MINE;
	return DRY_ACCESS_OK;
}

static bool delivers_nmi(const struct dry_lvt *lvt, uint32_t entry, const char *source)
{
	if (entry & DRY_LVT_MASK)
		return false;
	if (dry_get_bits(entry, DRY_LVT_DELIVERY_MODE) != DRY_LVT_DELIVER_NMI) {
		dry_port_report(lvt->port, DRY_VIOLATION_UNMODELLED, NULL,
				"%s can be delivered only as an NMI", source);
		return false;
	}
	return true;
}

bool dry_lvt_signal_pmi(struct dry_lvt *lvt)
{
	if (!delivers_nmi(lvt, lvt->pmi, "a PMI"))
		return false;
	if (lvt->masks_on_delivery)
		lvt->pmi |= DRY_LVT_MASK; /* PT-TOPA-12 */
	return true;
}

bool dry_lvt_signal_extended(struct dry_lvt *lvt, unsigned int offset)
{
	return offset < DRY_LVT_EXTENDED_COUNT &&
	       dry_get_bits(lvt->extended[offset], DRY_LVT_DELIVERY_MODE) != DRY_LVT_DELIVER_SMI &&
	       delivers_nmi(lvt, lvt->extended[offset], "an extended LVT entry's interrupt");
}
