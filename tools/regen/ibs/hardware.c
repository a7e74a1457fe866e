// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/ibs/hardware.h"

/* The fields that cases name; the rest of the status is written as a number. */
static const struct field fetch_fields[] = {
	{ "MaxCnt", .mask = FETCH_MAX_CNT },
	{ "Cnt", .mask = FETCH_CNT },
	{ "En", .mask = FETCH_EN },
	{ "Val", .mask = FETCH_VAL },
	{ "RandEn", .mask = FETCH_RAND_EN },
	{ "L3MissOnly", FETCH_L3_MISS_ONLY, .feature = CAP_ZEN4 },
	{ 0 },
};

static const struct field op_fields[] = {
	{ "MaxCnt", .mask = OP_MAX_CNT },
	{ "L3MissOnly", OP_L3_MISS_ONLY, .feature = CAP_ZEN4 },
	{ "En", .mask = OP_EN },
	{ "Val", .mask = OP_VAL },
	{ "CntCtl", OP_CNT_CTL, .feature = CAP_OP_COUNTING },
	{ "MaxCntExt", OP_MAX_CNT_EXT, .feature = CAP_COUNT_EXTENSION },
	{ "CurCnt", OP_CUR_CNT, .feature = CAP_OP_COUNT_RW },
	{ "LdLatThrsh", BITS(62, 59), .feature = CAP_LATENCY_FILTER },
	{ "LdLatEn", BIT(63), .feature = CAP_LATENCY_FILTER },
	{ 0 },
};

/* IBS-CTL2-02. */
static const struct field fetch2_fields[] = {
	{ "Dis", BIT(0), .feature = CAP_DISABLE_BIT },
	{ "LatFilter", BITS(4, 1), .feature = CAP_FETCH_LATENCY_FILTER },
	{ "ExclBit63Set", BIT(5), .feature = CAP_BIT63_FILTER },
	{ "ExclBit63Clear", BIT(6), .feature = CAP_BIT63_FILTER },
	{ 0 },
};

/* IBS-CTL2-03. */
static const struct field op2_fields[] = {
	{ "Dis", BIT(0), .feature = CAP_DISABLE_BIT },
	{ "ExclBit63Clear", BIT(1), .feature = CAP_BIT63_FILTER },
	{ "ExclBit63Set", BIT(2), .feature = CAP_BIT63_FILTER },
	{ "StrmStFilter", BIT(3), .feature = CAP_STREAMING_STORES },
	{ 0 },
};

/* IBS-REG-01, IBS-REG-02, IBS-CTL2-02, IBS-CTL2-03. */
const struct msr ibs_msrs[REGISTER_COUNT] = {
	[FETCH_CTL] = { "IBS_FETCH_CTL", .fields = fetch_fields },
	[FETCH_LINADDR] = { .name = "IBS_FETCH_LINADDR" },
	[FETCH_PHYSADDR] = { .name = "IBS_FETCH_PHYSADDR" },
	[OP_CTL] = { "IBS_OP_CTL", .fields = op_fields },
	[OP_RIP] = { .name = "IBS_OP_RIP" },
	[OP_DATA] = { .name = "IBS_OP_DATA" },
	[OP_DATA2] = { .name = "IBS_OP_DATA2" },
	[OP_DATA3] = { .name = "IBS_OP_DATA3" },
	[DC_LINADDR] = { .name = "IBS_DC_LINADDR" },
	[DC_PHYSADDR] = { .name = "IBS_DC_PHYSADDR" },
	[IBS_CTL] = { .name = "IBS_CTL" },
	[BR_TARGET] = { .name = "IBS_BR_TARGET" },
	[FETCH_EXTD_CTL] = { .name = "IBS_FETCH_EXTD_CTL" },
	[OP_DATA4] = { .name = "IBS_OP_DATA4" },
	[OP_CTL2] = { "IBS_OP_CTL2", .fields = op2_fields },
	[FETCH_CTL2] = { "IBS_FETCH_CTL2", .fields = fetch2_fields },
};

/* A part that announces IBS and has no valid flags has both engines (IBS-ID-06). */
static bool has_engine(struct draft *draft, enum ibs_capability engine)
{
	return draft_ask(draft, engine) || !draft_ask(draft, CAP_FLAGS_VALID);
}

/* IBS-REG-04. */
bool ibs_register_exists(struct draft *draft, enum ibs_register reg)
{
	if (!draft_ask(draft, CAP_IBS))
		return false;
	switch (reg) {
	case IBS_CTL:
		return true;
	case BR_TARGET:
		return draft_ask(draft, CAP_BRANCH_TARGET);
	case FETCH_EXTD_CTL:
		return draft_ask(draft, CAP_FETCH_EXTENSION);
	case OP_DATA4:
		return draft_ask(draft, CAP_DATA4);
	case OP_CTL2:
	case FETCH_CTL2:
		return ibs_present_fields(draft, reg, UINT64_MAX) &&
		       draft_ask(draft, reg == OP_CTL2 ? CAP_OP : CAP_FETCH);
	default:
		return has_engine(draft, reg < OP_CTL ? CAP_FETCH : CAP_OP);
	}
}

uint64_t ibs_present_fields(struct draft *draft, enum ibs_register reg, uint64_t fields)
{
	uint64_t present = 0;

	for (const struct field *field = ibs_msrs[reg].fields; field->name; field++)
		if ((fields & field->mask) && draft_ask(draft, field->feature))
			present |= field->mask;
	return present;
}
