// SPDX-License-Identifier: GPL-2.0-only
/* What early boot learns from CPUID: the model, the address widths and the feature words. */
#include <asm/cpu.h>
#include <asm/cpufeature.h>
#include <asm/processor.h>

#include "models/capability.h"
#include "shim.h"

struct cpuinfo_x86 boot_cpu_data;
DEFINE_PER_CPU_READ_MOSTLY(struct cpuinfo_x86, cpu_info);

static const struct feature_word {
	enum cpuid_leafs word;
	u32 leaf;
	u32 subleaf;
	enum dry_cpuid_register reg;
} feature_words[] = {
	{ CPUID_1_EDX, 1, 0, DRY_EDX },
	{ CPUID_1_ECX, 1, 0, DRY_ECX },
	{ CPUID_7_0_EBX, 7, 0, DRY_EBX },
	{ CPUID_7_ECX, 7, 0, DRY_ECX },
	{ CPUID_7_EDX, 7, 0, DRY_EDX },
	{ CPUID_7_1_EAX, 7, 1, DRY_EAX },
	{ CPUID_D_1_EAX, 0xd, 1, DRY_EAX },
	{ CPUID_8000_0001_EDX, 0x80000001, 0, DRY_EDX },
	{ CPUID_8000_0001_ECX, 0x80000001, 0, DRY_ECX },
	{ CPUID_8000_0008_EBX, 0x80000008, 0, DRY_EBX },
};

u32 shim_cpuid_value(unsigned int cpu, u32 leaf, u32 subleaf, enum dry_cpuid_register reg)
{
	u32 value[4];

	dry_cpuid(shim_hardware_of(cpu)->identity, leaf, subleaf, value);
	return value[reg];
}

static void add_feature(struct cpuinfo_x86 *info, unsigned int feature, bool present)
{
	info->x86_capability[feature / 32] |= (u32)present << feature % 32;
}

/* No CPUID bit tells one Zen from another, so Linux goes by the model. Old kernels lack some. */
static const struct zen_models {
	unsigned int feature;
	u8 family, first, last;
} zen_models[] = {
	{ X86_FEATURE_ZEN, 0x17, 0x00, 0xff },	{ X86_FEATURE_ZEN, 0x19, 0x00, 0xff },
	{ X86_FEATURE_ZEN, 0x1a, 0x00, 0xff },
#ifdef X86_FEATURE_ZEN1
	{ X86_FEATURE_ZEN1, 0x17, 0x00, 0x2f }, { X86_FEATURE_ZEN1, 0x17, 0x50, 0x5f },
#endif
#ifdef X86_FEATURE_ZEN2
	{ X86_FEATURE_ZEN2, 0x17, 0x30, 0x4f }, { X86_FEATURE_ZEN2, 0x17, 0x60, 0x7f },
	{ X86_FEATURE_ZEN2, 0x17, 0x90, 0x91 }, { X86_FEATURE_ZEN2, 0x17, 0xa0, 0xaf },
	{ X86_FEATURE_ZEN3, 0x19, 0x00, 0x0f }, { X86_FEATURE_ZEN3, 0x19, 0x20, 0x5f },
	{ X86_FEATURE_ZEN4, 0x19, 0x10, 0x1f }, { X86_FEATURE_ZEN4, 0x19, 0x60, 0xaf },
#endif
#ifdef X86_FEATURE_ZEN5
	{ X86_FEATURE_ZEN5, 0x1a, 0x00, 0x2f }, { X86_FEATURE_ZEN5, 0x1a, 0x40, 0x4f },
	{ X86_FEATURE_ZEN5, 0x1a, 0x60, 0x7f }, { X86_FEATURE_ZEN5, 0x1a, 0xd0, 0xd7 },
#endif
#ifdef X86_FEATURE_ZEN6
	{ X86_FEATURE_ZEN6, 0x1a, 0x50, 0x5f }, { X86_FEATURE_ZEN6, 0x1a, 0x80, 0xaf },
	{ X86_FEATURE_ZEN6, 0x1a, 0xc0, 0xcf }, { X86_FEATURE_ZEN6, 0x1a, 0xd8, 0xef },
#endif
};

static void add_zen_features(struct cpuinfo_x86 *info)
{
	for (const struct zen_models *models = zen_models;
	     models < zen_models + ARRAY_SIZE(zen_models); models++)
		add_feature(info, models->feature,
			    info->x86 == models->family && info->x86_model >= models->first &&
				    info->x86_model <= models->last);
}

static void identify(struct cpuinfo_x86 *info, unsigned int cpu)
{
	const struct dry_identity *identity = shim_hardware_of(cpu)->identity;
	const u32 signature = shim_cpuid_value(cpu, 1, 0, DRY_EAX);
	const bool amd = dry_capability_get(identity, DRY_CAP_VENDOR) == DRY_VENDOR_AMD;
	u64 misc_enable = MSR_IA32_MISC_ENABLE_BTS_UNAVAIL | MSR_IA32_MISC_ENABLE_PEBS_UNAVAIL;

	info->x86_vendor = amd ? X86_VENDOR_AMD : X86_VENDOR_INTEL;
	info->x86 = x86_family(signature);
	info->x86_model = x86_model(signature);
	info->x86_stepping = x86_stepping(signature);
	info->cpuid_level = shim_cpuid_value(cpu, 0, 0, DRY_EAX);
	info->extended_cpuid_level = shim_cpuid_value(cpu, 0x80000000, 0, DRY_EAX);
	info->x86_phys_bits = dry_capability_get(identity, DRY_CAP_PHYSICAL_BITS);
	info->x86_virt_bits = dry_capability_get(identity, DRY_CAP_LINEAR_BITS);
	info->cpu_index = cpu;
	info->microcode = U32_MAX; /* profiles stand for parts with current microcode */
	if (!amd && info->cpuid_level >= 0x1a)
		shim_set_core_type(info, shim_cpuid_value(cpu, 0x1a, 0, DRY_EAX));
	for (const struct feature_word *source = feature_words;
	     source < feature_words + ARRAY_SIZE(feature_words); source++)
		info->x86_capability[source->word] =
			shim_cpuid_value(cpu, source->leaf, source->subleaf, source->reg);

	if (dry_capability_get(identity, DRY_CAP_BTS))
		dry_identity_msr(identity, MSR_IA32_MISC_ENABLE, &misc_enable);
	if (amd)
		add_zen_features(info);
	/* As with no5lvl: services/page_tables.c has four levels. */
	info->x86_capability[X86_FEATURE_LA57 / 32] &= ~BIT(X86_FEATURE_LA57 % 32);
	add_feature(info, X86_FEATURE_ALWAYS, true);
	add_feature(info, X86_FEATURE_CONSTANT_TSC, true);
	add_feature(info, X86_FEATURE_ARCH_PERFMON, shim_cpuid_value(cpu, 0xa, 0, DRY_EAX) & 0xff);
	add_feature(info, X86_FEATURE_PERFMON_V2,
		    dry_capability_get(identity, DRY_CAP_CORE_AMD_V2));
	add_feature(info, X86_FEATURE_AMD_LBR_V2, dry_capability_get(identity, DRY_CAP_LBR_AMD_V2));
#ifdef X86_FEATURE_AMD_LBR_PMC_FREEZE
	add_feature(info, X86_FEATURE_AMD_LBR_PMC_FREEZE,
		    dry_capability_get(identity, DRY_CAP_LBR_AMD_FREEZE));
#endif
	add_feature(info, X86_FEATURE_PTI, shim_setup.page_table_isolation);
	add_feature(info, X86_FEATURE_BTS, !(misc_enable & MSR_IA32_MISC_ENABLE_BTS_UNAVAIL));
	add_feature(info, X86_FEATURE_PEBS, !(misc_enable & MSR_IA32_MISC_ENABLE_PEBS_UNAVAIL));
}

void setup_clear_cpu_cap(unsigned int bit)
{
	unsigned int cpu;

	__clear_bit(bit, (unsigned long *)boot_cpu_data.x86_capability);
	for_each_possible_cpu(cpu)
		__clear_bit(bit, (unsigned long *)cpu_data(cpu).x86_capability);
}

enum shim_architecture shim_architecture(void)
{
	if (shim_setup.machine->architecture == SIM_ARCH_X86)
		return SHIM_X86;
	return dry_capability_get(shim_hardware()->identity, DRY_CAP_ARC_V2) ? SHIM_ARCV2
									     : SHIM_ARC700;
}

void shim_features_init(void)
{
	unsigned int cpu;

	identify(&boot_cpu_data, 0);
	for_each_possible_cpu(cpu) {
		identify(&cpu_data(cpu), cpu);
		topology_core_id(cpu) = cpumask_first(topology_sibling_cpumask(cpu));
	}
}
