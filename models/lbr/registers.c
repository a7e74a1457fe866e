// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/lbr/registers.h"

static const struct dry_field select_fields[] = {
	{ "CPL_EQ_0", DRY_LBR_DROP_OS, false },
	{ "CPL_NEQ_0", DRY_LBR_DROP_USR, false },
	{ "JCC", DRY_LBR_DROP_CONDITIONAL, false },
	{ "NEAR_REL_CALL", DRY_LBR_DROP_CALL, false },
	{ "NEAR_IND_CALL", DRY_LBR_DROP_INDIRECT_CALL, false },
	{ "NEAR_RET", DRY_LBR_DROP_RETURN, false },
	{ "NEAR_IND_JMP", DRY_LBR_DROP_INDIRECT_JUMP, false },
	{ "NEAR_REL_JMP", DRY_LBR_DROP_JUMP, false },
	{ "FAR_BRANCH", DRY_LBR_DROP_FAR, false },
	{ "EN_CALLSTACK", DRY_LBR_SELECT_CALL_STACK, false },
	{ 0 },
};

static const struct dry_field control_fields[] = {
	{ "LBREn", DRY_LBR_CTL_ENABLE, false },
	{ "OS", DRY_LBR_CTL_OS, false },
	{ "USR", DRY_LBR_CTL_USR, false },
	{ "CALL_STACK", DRY_LBR_CTL_CALL_STACK, false },
	{ "COND", DRY_LBR_CTL_CONDITIONAL, false },
	{ "NEAR_REL_JMP", DRY_LBR_CTL_JUMP, false },
	{ "NEAR_IND_JMP", DRY_LBR_CTL_INDIRECT_JUMP, false },
	{ "NEAR_REL_CALL", DRY_LBR_CTL_CALL, false },
	{ "NEAR_IND_CALL", DRY_LBR_CTL_INDIRECT_CALL, false },
	{ "NEAR_RET", DRY_LBR_CTL_RETURN, false },
	{ "OTHER_BRANCH", DRY_LBR_CTL_OTHER, false },
	{ 0 },
};

static const struct dry_field extension_fields[] = {
	{ "BrsEn", DRY_BRS_ENABLE, false },
	{ "Ones", DRY_BRS_ONES, false },
	{ "Valid", DRY_BRS_VALID, false },
	{ "LbrEn", DRY_AMD_LBR_ENABLE, false },
	{ "MsrOffset", DRY_BRS_NEXT, false },
	{ "Pmc", DRY_BRS_COUNTER, false },
	{ 0 },
};

/* clang-format off */
#define FIRST_8(X) X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7)
#define FIRST_16(X) FIRST_8(X), X(8), X(9), X(10), X(11), X(12), X(13), X(14), X(15)
#define ALL(X) FIRST_16(X), X(16), X(17), X(18), X(19), X(20), X(21), X(22), X(23), X(24), X(25), \
	X(26), X(27), X(28), X(29), X(30), X(31)

/* The manual has the same names for the entries at 40H as for those at 680H. */
#define EARLY(n) \
	{ "MSR_LBR_CORE_" #n "_FROM_IP", 0x40 + (n), NULL }, \
	{ "MSR_LBR_CORE_" #n "_TO_IP", 0x60 + (n), NULL }

#define INTEL(n) \
	{ "MSR_LASTBRANCH_" #n "_FROM_IP", 0x680 + (n), NULL }, \
	{ "MSR_LASTBRANCH_" #n "_TO_IP", 0x6c0 + (n), NULL }, \
	{ "MSR_LBR_INFO_" #n, DRY_LASTBRANCH_INFO(n), NULL }, \
	{ "IA32_LBR_" #n "_FROM_IP", DRY_LBR_FROM_IP(n), NULL }, \
	{ "IA32_LBR_" #n "_TO_IP", DRY_LBR_TO_IP(n), NULL }, \
	{ "IA32_LBR_" #n "_INFO", DRY_LBR_INFO(n), NULL }

#define AMD(n) \
	{ "LastBranchStackFromIp" #n, DRY_AMD_BRANCH_FROM(n), NULL }, \
	{ "LastBranchStackToIp" #n, DRY_AMD_BRANCH_TO(n), NULL }
/* clang-format on */

const struct dry_register dry_lbr_registers[] = {
	{ "MSR_LBR_SELECT", DRY_LBR_SELECT, select_fields },
	{ "MSR_LASTBRANCH_TOS", DRY_LASTBRANCH_TOS, NULL },
	{ "IA32_LBR_CTL", DRY_LBR_CTL, control_fields },
	{ "IA32_LBR_DEPTH", DRY_LBR_DEPTH, NULL },
	{ "LastBranchStackSelect", DRY_AMD_LBR_SELECT, select_fields },
	{ "DbgExtnCfg", DRY_AMD_DEBUG_EXTENSION, extension_fields },
	ALL(INTEL),
	FIRST_8(EARLY),
	FIRST_16(AMD),
	{ 0 },
};
