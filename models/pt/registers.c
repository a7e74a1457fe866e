// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/registers.h"

static const struct dry_field ctl_fields[] = {
	{ "TraceEn", DRY_CTL_TRACE_EN, false },
	{ "CYCEn", DRY_CTL_CYC_EN, false },
	{ "OS", DRY_CTL_OS, false },
	{ "User", DRY_CTL_USER, false },
	{ "PwrEvtEn", DRY_CTL_PWR_EVT_EN, false },
	{ "FUPonPTW", DRY_CTL_FUP_ON_PTW, false },
	{ "FabricEn", DRY_CTL_FABRIC_EN, false },
	{ "CR3Filter", DRY_CTL_CR3_FILTER, false },
	{ "ToPA", DRY_CTL_TOPA, false },
	{ "MTCEn", DRY_CTL_MTC_EN, false },
	{ "TSCEn", DRY_CTL_TSC_EN, false },
	{ "DisRETC", DRY_CTL_DIS_RETC, false },
	{ "PTWEn", DRY_CTL_PTW_EN, false },
	{ "BranchEn", DRY_CTL_BRANCH_EN, false },
	{ "MTCFreq", DRY_CTL_MTC_FREQ, false },
	{ "CycThresh", DRY_CTL_CYC_THRESH, false },
	{ "PSBFreq", DRY_CTL_PSB_FREQ, false },
	{ "EventEn", DRY_CTL_EVENT_EN, false },
	{ "ADDR0_CFG", DRY_CTL_ADDR_CFG(0), false },
	{ "ADDR1_CFG", DRY_CTL_ADDR_CFG(1), false },
	{ "ADDR2_CFG", DRY_CTL_ADDR_CFG(2), false },
	{ "ADDR3_CFG", DRY_CTL_ADDR_CFG(3), false },
	{ "DisTNT", DRY_CTL_DIS_TNT, false },
	{ "InjectPsbPmiOnEnable", DRY_CTL_INJECT_PSB_PMI, false },
	{ 0 },
};

static const struct dry_field status_fields[] = {
	{ "FilterEn", DRY_STATUS_FILTER_EN, false },
	{ "ContextEn", DRY_STATUS_CONTEXT_EN, false },
	{ "TriggerEn", DRY_STATUS_TRIGGER_EN, false },
	{ "Error", DRY_STATUS_ERROR, false },
	{ "Stopped", DRY_STATUS_STOPPED, false },
	{ "PendPSB", DRY_STATUS_PEND_PSB, false },
	{ "PendToPAPMI", DRY_STATUS_PEND_TOPA_PMI, false },
	{ "PacketByteCnt", DRY_STATUS_PACKET_BYTE_CNT, false },
	{ 0 },
};

static const struct dry_field pointer_fields[] = {
	{ "LowerMask", DRY_PTRS_LOWER_MASK, true },
	{ "MaskOrTableOffset", DRY_PTRS_MASK_OR_INDEX, false },
	{ "OutputOffset", DRY_PTRS_OUTPUT_OFFSET, false },
	{ 0 },
};

const struct dry_register dry_pt_registers[] = {
	{ "IA32_RTIT_OUTPUT_BASE", DRY_RTIT_OUTPUT_BASE, NULL },
	{ "IA32_RTIT_OUTPUT_MASK_PTRS", DRY_RTIT_OUTPUT_MASK_PTRS, pointer_fields },
	{ "IA32_RTIT_CTL", DRY_RTIT_CTL, ctl_fields },
	{ "IA32_RTIT_STATUS", DRY_RTIT_STATUS, status_fields },
	{ "IA32_RTIT_CR3_MATCH", DRY_RTIT_CR3_MATCH, NULL },
	{ "IA32_RTIT_ADDR0_A", DRY_RTIT_ADDR_A(0), NULL },
	{ "IA32_RTIT_ADDR0_B", DRY_RTIT_ADDR_B(0), NULL },
	{ "IA32_RTIT_ADDR1_A", DRY_RTIT_ADDR_A(1), NULL },
	{ "IA32_RTIT_ADDR1_B", DRY_RTIT_ADDR_B(1), NULL },
	{ "IA32_RTIT_ADDR2_A", DRY_RTIT_ADDR_A(2), NULL },
	{ "IA32_RTIT_ADDR2_B", DRY_RTIT_ADDR_B(2), NULL },
	{ "IA32_RTIT_ADDR3_A", DRY_RTIT_ADDR_A(3), NULL },
	{ "IA32_RTIT_ADDR3_B", DRY_RTIT_ADDR_B(3), NULL },
	{ 0 },
};

const struct dry_field dry_topa_entry_fields[] = {
	{ "END", DRY_TOPA_END, false },	       { "INT", DRY_TOPA_INT, false },
	{ "STOP", DRY_TOPA_STOP, false },      { "Size", DRY_TOPA_SIZE, false },
	{ "Address", DRY_TOPA_ADDRESS, true }, { 0 },
};
