// SPDX-License-Identifier: GPL-2.0-only
/*
 * The only PCI devices: family 10h's northbridges, one for each node of two CPUs. IBS_CTL mirrors
 * a register of its node's (IBS-INT-03).
 */
#include <linux/pci.h>
#include <asm/perf_event.h>

#include "shim.h"

#define NODES 2
#define CPUS_PER_NODE (SIM_CPUS / NODES)

static struct pci_dev northbridges[NODES];
static unsigned int references[NODES];

static const struct sim_ibs_firmware *firmware(void)
{
	return &shim_setup.machine->setup.ibs_firmware;
}

static unsigned int node_of(const struct pci_dev *dev)
{
	for (unsigned int node = 0; node < NODES; node++)
		if (dev == &northbridges[node] && references[node])
			return node;
	shim_die(LINUX_BUG, "uses a PCI device to which it has no reference");
}

void pci_dev_put(struct pci_dev *dev)
{
	if (dev)
		references[node_of(dev)]--;
}

struct pci_dev *pci_get_device(unsigned int vendor, unsigned int device, struct pci_dev *from)
{
	const bool wanted = vendor == PCI_VENDOR_ID_AMD && device == PCI_DEVICE_ID_AMD_10H_NB_MISC;
	const bool present = boot_cpu_data.x86 == 0x10 && !firmware()->hides_northbridge;
	const unsigned int next = from ? node_of(from) + 1 : 0;

	pci_dev_put(from);
	if (!wanted || !present || next == NODES)
		return NULL;
	references[next]++;
	return &northbridges[next];
}

static unsigned int first_cpu_of(const struct pci_dev *dev, int where)
{
	if (where != IBSCTL)
		shim_die(LINUX_UNSUPPORTED, "northbridge register %#x is not modelled", where);
	return node_of(dev) * CPUS_PER_NODE;
}

int pci_read_config_dword(const struct pci_dev *dev, int where, u32 *val)
{
	*val = dry_ibs_peek(&shim_hardware_of(first_cpu_of(dev, where))->ibs, DRY_IBS_CTL);
	return 0;
}

int pci_write_config_dword(const struct pci_dev *dev, int where, u32 val)
{
	const unsigned int first = first_cpu_of(dev, where);

	if (firmware()->locks_northbridge)
		return 0;
	for (unsigned int cpu = first; cpu < first + CPUS_PER_NODE; cpu++)
		dry_ibs_set_control(&shim_hardware_of(cpu)->ibs, val);
	return 0;
}

void shim_northbridge_report_leaks(void)
{
	for (unsigned int node = 0; node < NODES; node++)
		if (references[node])
			shim_report(LINUX_LEAK, "a reference to a northbridge");
}
