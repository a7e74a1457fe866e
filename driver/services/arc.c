// SPDX-License-Identifier: GPL-2.0-only
/* What the ARC driver needs: its registers, a platform device and a per-CPU interrupt. */
#include <linux/interrupt.h>
#include <linux/platform_device.h>
#include <linux/slab.h>

#include "models/capability.h"
#include "shim.h"
#include "sim/msr.h"

unsigned int shim_arc_lr(unsigned int address);
void shim_arc_sr(unsigned int value, unsigned int address);

static struct {
	unsigned int number;
	irq_handler_t handler;
	void __percpu *context;
} request;
static bool enabled[SIM_CPUS];

static void after_access(bool done)
{
	if (!done)
		shim_emit((struct linux_event){ LINUX_UNCHECKED_GP });
	shim_reach_point();
}

unsigned int shim_arc_lr(unsigned int address)
{
	u64 value;

	shim_reach_point();
	after_access(sim_rdmsr(shim_hardware(), address, &value));
	return value;
}

void shim_arc_sr(unsigned int value, unsigned int address)
{
	shim_reach_point();
	after_access(sim_wrmsr(shim_hardware(), address, value));
}

/* As the device tree has it; 0 if it has none. */
static unsigned int wired_irq(void)
{
	return dry_capability_get(shim_hardware()->identity, DRY_CAP_ARC_IRQ);
}

int __platform_driver_register(struct platform_driver *driver, struct module *owner)
{
	static struct platform_device device;

	driver->probe(&device);
	return 0;
}

int platform_get_irq(struct platform_device *device, unsigned int index)
{
	return !index && wired_irq() ? wired_irq() : -ENXIO;
}

/* The device is never removed. */
void *devm_kmalloc(struct device *dev, size_t size, gfp_t gfp)
{
	return shim_alloc(size, 0, gfp, _RET_IP_);
}

/* No other interrupt is set up as a per-CPU one. */
int __request_percpu_irq(unsigned int irq, irq_handler_t handler, unsigned long flags,
			 const char *devname, void __percpu *percpu_dev_id)
{
	if (!irq || irq != wired_irq() || request.handler)
		return -EINVAL;
	if (shim_allocation_fails(GFP_KERNEL)) /* Linux allocates a struct irqaction */
		return -ENOMEM;
	request.number = irq;
	request.handler = handler;
	request.context = percpu_dev_id;
	return 0;
}

void enable_percpu_irq(unsigned int irq, unsigned int type)
{
	enabled[shim_cpu_number] |= request.handler && irq == request.number;
}

bool shim_arc_irq_pending(unsigned int cpu)
{
	return enabled[cpu] && dry_arc_line_is_up(&shim_hardware_of(cpu)->arc);
}

void shim_arc_interrupt(void *unused)
{
	request.handler(request.number, this_cpu_ptr(request.context));
}
