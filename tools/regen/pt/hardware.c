// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/pt/hardware.h"

/* PT-REG-02 and PT-REG-03, with the conditions of PT-GP-05 to PT-GP-22. */
const struct field ctl_fields[CTL_FIELD_COUNT + 1] = {
	[TRACE_EN] = { "TraceEn", .mask = BIT(0) },
	[CYC_EN] = { "CYCEn", BIT(1), .feature = CAP_PSB_CYC },
	[OS] = { "OS", .mask = BIT(2) },
	[USER] = { "User", .mask = BIT(3) },
	[PWR_EVT_EN] = { "PwrEvtEn", BIT(4), .feature = CAP_POWER_EVENTS },
	[FUP_ON_PTW] = { "FUPonPTW", BIT(5), CAP_PTWRITE, .enable = BIT(12) },
	[FABRIC_EN] = { "FabricEn", BIT(6), .feature = CAP_FABRIC },
	[CR3_FILTER] = { "CR3Filter", BIT(7), .feature = CAP_CR3_FILTER },
	[TOPA] = { "ToPA", BIT(8), .feature = CAP_TOPA },
	[MTC_EN] = { "MTCEn", BIT(9), .feature = CAP_MTC },
	[TSC_EN] = { "TSCEn", .mask = BIT(10) },
	[DIS_RETC] = { "DisRETC", .mask = BIT(11) },
	[PTW_EN] = { "PTWEn", BIT(12), .feature = CAP_PTWRITE },
	[BRANCH_EN] = { "BranchEn", .mask = BIT(13) },
	[MTC_FREQ] = { "MTCFreq", BITS(17, 14), CAP_MTC, CAP_MTC_PERIODS, .enable = BIT(9) },
	[CYC_THRESH] = { "CycThresh", BITS(22, 19), CAP_PSB_CYC, CAP_CYC_THRESHOLDS,
			 .enable = BIT(1) },
	[PSB_FREQ] = { "PSBFreq", BITS(27, 24), CAP_PSB_CYC, .map = CAP_PSB_PERIODS },
	[EVENT_EN] = { "EventEn", BIT(31), .feature = CAP_EVENT_TRACE },
	[ADDR0_CFG] = { "ADDR0_CFG", BITS(35, 32), .feature = CAP_IP_FILTER },
	[ADDR0_CFG + 1] = { "ADDR1_CFG", BITS(39, 36), .feature = CAP_IP_FILTER },
	[ADDR0_CFG + 2] = { "ADDR2_CFG", BITS(43, 40), .feature = CAP_IP_FILTER },
	[ADDR0_CFG + 3] = { "ADDR3_CFG", BITS(47, 44), .feature = CAP_IP_FILTER },
	[DIS_TNT] = { "DisTNT", BIT(55), .feature = CAP_TNT_DISABLE },
	[INJECT_PSB_PMI] = { "InjectPsbPmiOnEnable", BIT(56), .feature = CAP_PRESERVE },
};

/* PT-REG-03 and PT-REG-04, with the conditions of PT-GP-07 and PT-GP-22. */
const struct field status_fields[STATUS_FIELD_COUNT + 1] = {
	[FILTER_EN] = { "FilterEn", .mask = BIT(0) },
	[CONTEXT_EN] = { "ContextEn", .mask = BIT(1) },
	[TRIGGER_EN] = { "TriggerEn", .mask = BIT(2) },
	[ERROR] = { "Error", .mask = BIT(4) },
	[STOPPED] = { "Stopped", .mask = BIT(5) },
	[PEND_PSB] = { "PendPSB", BIT(6), .feature = CAP_PRESERVE },
	[PEND_TOPA_PMI] = { "PendToPAPMI", BIT(7), .feature = CAP_PRESERVE },
	[PACKET_BYTE_CNT] = { "PacketByteCnt", BITS(48, 32), .feature = CAP_PSB_CYC },
};

const struct msr rtit[RTIT_COUNT] = {
	{ "IA32_RTIT_CTL", .fields = ctl_fields }, { "IA32_RTIT_STATUS", .fields = status_fields },
	{ .name = "IA32_RTIT_OUTPUT_BASE" },	   { .name = "IA32_RTIT_OUTPUT_MASK_PTRS" },
	{ .name = "IA32_RTIT_CR3_MATCH" },	   { .name = "IA32_RTIT_ADDR0_A" },
	{ .name = "IA32_RTIT_ADDR0_B" },	   { .name = "IA32_RTIT_ADDR1_A" },
	{ .name = "IA32_RTIT_ADDR1_B" },	   { .name = "IA32_RTIT_ADDR2_A" },
	{ .name = "IA32_RTIT_ADDR2_B" },	   { .name = "IA32_RTIT_ADDR3_A" },
	{ .name = "IA32_RTIT_ADDR3_B" },
};

unsigned int usable_ranges(struct draft *draft)
{
	return draft_ask(draft, CAP_IP_FILTER) ? draft_ask(draft, CAP_RANGES) : 0;
}

bool register_exists(struct draft *draft, enum rtit_register reg)
{
	if (!draft_ask(draft, CAP_PT))
		return false; /* PT-GP-01 */
	switch (reg) {
	case RTIT_CTL:
	case RTIT_STATUS:
		return true;
	case RTIT_BASE:
	case RTIT_MASK_PTRS: /* PT-GP-18 */
		return draft_ask(draft, CAP_TOPA) || draft_ask(draft, CAP_SINGLE_RANGE);
	case RTIT_CR3_MATCH: /* PT-GP-05 */
		return draft_ask(draft, CAP_CR3_FILTER);
	default: /* PT-GP-13 */
		return (unsigned int)(reg - RTIT_ADDR0_A) / 2 < usable_ranges(draft);
	}
}

static bool field_allows(struct draft *draft, unsigned int index, uint64_t encoding)
{
	const struct field *field = &ctl_fields[index];

	if (!draft_ask(draft, field->feature))
		return encoding == 0;
	if (field->map) /* PT-GP-11, which makes no exception for 0 */
		return draft_ask(draft, field->map) & BIT(encoding);
	if (field->feature == CAP_IP_FILTER) /* PT-GP-12 */
		return encoding <= (index - ADDR0_CFG < usable_ranges(draft) ? 2 : 0);
	return true;
}

bool ctl_allows(struct draft *draft, uint64_t value, uint64_t fields)
{
	for (unsigned int i = 0; i < CTL_FIELD_COUNT; i++)
		if ((fields & CTL(i)) && !field_allows(draft, i, bits_get(value, CTL(i))))
			return false;
	return true;
}

uint64_t ctl_highest(struct draft *draft, uint64_t fields)
{
	uint64_t value = 0;

	for (unsigned int i = 0; i < CTL_FIELD_COUNT; i++) {
		uint64_t encoding = bits_largest(CTL(i));

		if (!(fields & CTL(i)))
			continue;
		while (encoding && !field_allows(draft, i, encoding))
			encoding--;
		value |= bits_place(encoding, CTL(i));
	}
	return value;
}

/* It has BranchEn, because parts with BDM106 cannot trace without it. */
#define TRACING (CTL(TRACE_EN) | CTL(OS) | CTL(BRANCH_EN))

/* One 4 KiB region and an END, which suits single-entry parts too (PT-TOPA-10). */
uint64_t prepare_topa(struct draft *draft)
{
	cJSON *step = draft_step(draft, "topa", json_hex(TABLE_ADDRESS));
	cJSON *entries = cJSON_AddArrayToObject(step, "entries");
	cJSON *region = cJSON_CreateObject(), *end = cJSON_CreateObject();

	cJSON_AddItemToObject(region, "Address", json_hex(REGION_ADDRESS));
	cJSON_AddItemToArray(entries, region);
	cJSON_AddItemToObject(end, "END", json_decimal(1));
	cJSON_AddItemToObject(end, "Address", json_hex(TABLE_ADDRESS));
	cJSON_AddItemToArray(entries, end);
	step_write(draft, &rtit[RTIT_BASE], TABLE_ADDRESS, SUCCEEDS);
	step_write(draft, &rtit[RTIT_MASK_PTRS], LOWER_MASK, SUCCEEDS);
	return TRACING | CTL(TOPA);
}

/* No more than 4 KiB, because of PT-BUG-08. */
uint64_t prepare_single_range(struct draft *draft)
{
	if (register_exists(draft, RTIT_BASE)) {
		step_write(draft, &rtit[RTIT_BASE], REGION_ADDRESS, SUCCEEDS);
		step_write(draft, &rtit[RTIT_MASK_PTRS], BITS(11, 0), SUCCEEDS);
	}
	return TRACING;
}
