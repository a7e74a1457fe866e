// SPDX-License-Identifier: GPL-2.0-only
/* The one PCI device: family 10h's northbridge, whose register IBS_CTL mirrors (IBS-INT-03). */
#include <linux/pci.h>
#include <asm/perf_event.h>

#include "shim.h"

static struct pci_dev northbridge;

static const struct sim_ibs_firmware *firmware(void)
{
	return &shim_setup.machine->setup.ibs_firmware;
}

struct pci_dev *pci_get_device(unsigned int vendor, unsigned int device, struct pci_dev *from)
{
	const bool wanted = vendor == PCI_VENDOR_ID_AMD && device == PCI_DEVICE_ID_AMD_10H_NB_MISC;
	const bool present = boot_cpu_data.x86 == 0x10 && !firmware()->hides_northbridge;

	return wanted && present && !from ? &northbridge : NULL;
}

void pci_dev_put(struct pci_dev *dev)
{
}

static void check_register(int where)
{
	if (where != IBSCTL)
		shim_die(LINUX_UNSUPPORTED, "northbridge register %#x is not modelled", where);
}

int pci_read_config_dword(const struct pci_dev *dev, int where, u32 *val)
{
	check_register(where);
	*val = dry_ibs_peek(&shim_hardware()->ibs, DRY_IBS_CTL);
	return 0;
}

int pci_write_config_dword(const struct pci_dev *dev, int where, u32 val)
{
	check_register(where);
	if (firmware()->locks_northbridge)
		return 0;
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		dry_ibs_set_control(&shim_hardware_of(cpu)->ibs, val);
	return 0;
}
