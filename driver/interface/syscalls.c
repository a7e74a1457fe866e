// SPDX-License-Identifier: GPL-2.0-only
/* The interface itself, and the system calls that need no file of their own. */
#include <linux/file.h>
#include <linux/fs.h>
#include <linux/perf_event.h>
#include <asm/intel_pt.h>

#include "interface.h"
#include "sim/execute.h"

long __x64_sys_perf_event_open(const struct pt_regs *regs);

static const char *const features[] = {
#include "features.h"
	NULL,
};

static int spawn(bool root)
{
	return shim_task_spawn(shim_credentials(root))->pid;
}

static void preempt_for(void *task)
{
	shim_task_wake(current);
	shim_switch_to(task);
}

/* The idle task never leaves its run queue. Of the others, every second sleeper lingers on it. */
static void sleep_for(void *task)
{
	static bool lingers;

	lingers = !lingers;
	if (is_idle_task(current))
		shim_task_wake(current);
	else
		shim_task_block(current, lingers);
	shim_switch_to(task);
}

static void interrupt_cpu(unsigned int cpu, enum sim_vector vector, void (*handler)(void *context),
			  void *context)
{
	const unsigned int previous = shim_claim_cpu(cpu);

	shim_interrupt(vector, handler, context);
	shim_switch_cpu(previous);
	shim_take_all_interrupts();
}

void shim_run_in(enum linux_context context, unsigned int cpu, void (*function)(void *argument),
		 void *argument)
{
	unsigned int previous;

	if (context != LINUX_IN_TASK) {
		interrupt_cpu(cpu,
			      context == LINUX_IN_NMI ? SIM_VECTOR_NMI : SIM_VECTOR_CALL_FUNCTION,
			      function, argument);
		return;
	}
	previous = shim_enter_kernel(cpu);
	local_irq_disable();
	function(argument);
	local_irq_enable();
	shim_leave_kernel(previous);
}

static void schedule_task(unsigned int cpu, int pid, bool sleeps)
{
	interrupt_cpu(cpu, SIM_VECTOR_RESCHEDULE, sleeps ? sleep_for : preempt_for,
		      shim_task_with(pid));
}

static long sys_perf_event_open(unsigned int cpu, void *attr, int pid, int event_cpu, int group_fd,
				unsigned long flags)
{
	const unsigned int previous = shim_enter_kernel(cpu);
	const long result = __x64_sys_perf_event_open(&(struct pt_regs){ .di = (unsigned long)attr,
									 .si = pid,
									 .dx = event_cpu,
									 .r10 = group_fd,
									 .r8 = flags });

	shim_leave_kernel(previous);
	return result;
}

/* A system call on the descriptor @fd, which @operation knows as "file". */
#define FILE_SYSCALL(cpu, fd, operation)                              \
	({                                                            \
		const unsigned int previous = shim_enter_kernel(cpu); \
		struct file *file = fget(fd);                         \
		const long result = file ? (operation) : -EBADF;      \
		if (file)                                             \
			fput(file);                                   \
		shim_leave_kernel(previous);                          \
		result;                                               \
	})

static long sys_ioctl(unsigned int cpu, int fd, unsigned int request, unsigned long argument)
{
	return FILE_SYSCALL(cpu, fd, file->f_op->unlocked_ioctl(file, request, argument));
}

static long read_file(struct file *file, void *buffer, unsigned long size)
{
	if (!file->f_op->read)
		shim_die(LINUX_UNSUPPORTED, "the shim can read a file only by its read()");
	return file->f_op->read(file, buffer, size, &file->f_pos);
}

static long sys_read(unsigned int cpu, int fd, void *buffer, unsigned long size)
{
	return FILE_SYSCALL(cpu, fd, read_file(file, buffer, size));
}

static long sys_poll(unsigned int cpu, int fd)
{
	return FILE_SYSCALL(cpu, fd, shim_poll(file));
}

static long sys_close(unsigned int cpu, int fd)
{
	return FILE_SYSCALL(cpu, fd, (put_unused_fd(fd), fput(file), 0));
}

static long set_async(unsigned int cpu, int fd, bool on)
{
	return FILE_SYSCALL(cpu, fd, shim_set_async(fd, file, on));
}

static long write_sysfs(unsigned int cpu, const char *path, const char *text)
{
	const unsigned int previous = shim_enter_kernel(cpu);
	const long result = shim_write_sysfs(path, text);

	shim_leave_kernel(previous);
	return result;
}

static long write_sysctl(unsigned int cpu, const char *name, int value)
{
	const unsigned int previous = shim_enter_kernel(cpu);
	const long result = shim_write_sysctl(name, value);

	shim_leave_kernel(previous);
	return result;
}

static void tell_of_vmx(bool on)
{
	if (boot_cpu_data.x86_vendor != X86_VENDOR_AMD)
		intel_pt_handle_vmx(on);
	else if (on)
		amd_pmu_enable_virt();
	else
		amd_pmu_disable_virt();
}

/*
 * KVM does this in the CPU's hotplug thread, which preempts the task and has interrupts on. On AMD
 * it sets SVM's enable, after which it tells the driver.
 */
static void switch_vmx(void *on)
{
	const bool tells_first = on && boot_cpu_data.x86_vendor != X86_VENDOR_AMD;

	preempt_disable();
	local_irq_enable();
	if (tells_first)
		tell_of_vmx(true);
	sim_execute(shim_hardware(), on ? SIM_VMXON : SIM_VMXOFF, 0);
	if (!tells_first)
		tell_of_vmx(on);
	local_irq_disable();
	preempt_enable();
}

static void set_vmx(unsigned int cpu, bool on)
{
	interrupt_cpu(cpu, SIM_VECTOR_RESCHEDULE, switch_vmx, on ? &on : NULL);
}

static void suspend(void)
{
	const unsigned int previous = shim_enter_kernel(0);

	shim_suspend_and_resume();
	shim_leave_kernel(previous);
}

static void set_online(unsigned int cpu, bool online)
{
	const unsigned int previous = shim_enter_kernel(0);

	shim_plug_cpu(cpu, online);
	shim_leave_kernel(previous);
}

static void stop_pt(void *unused)
{
	cpu_emergency_stop_pt();
}

static void emergency_stop(unsigned int cpu, enum linux_context context)
{
	shim_run_in(context, cpu, stop_pt, NULL);
}

static bool takes_nmis(const void *hardware)
{
	return !((const struct sim_cpu *)hardware)->in_nmi;
}

static void crash(unsigned int cpu)
{
	shim_wait_until(takes_nmis, shim_hardware_of(cpu), "an NMI handler to return");
	shim_switch_cpu(cpu);
	shim_interrupt(SIM_VECTOR_NMI, stop_pt, NULL);
}

const struct linux_interface linux_interface = {
	.features = features,
	.prepare = shim_prepare,
	.boot = shim_boot,
	.spawn = spawn,
	.schedule = schedule_task,
	.take_interrupts = shim_take_all_interrupts,
	.processes = &shim_processes,
	.fork = shim_fork,
	.exec = shim_exec,
	.exit = shim_exit,
	.rename = shim_rename,
	.unshare = shim_unshare,
	.map = shim_map,
	.fault = shim_fault,
	.prctl = shim_prctl,
	.change_text = shim_change_text,
	.grant_perfmon = shim_grant_perfmon,
	.set_memlock_limit = shim_set_memlock_limit,
	.user_pages = shim_user_pages,
	.pinned_pages = shim_pinned_pages,
	.allows_rdpmc = shim_allows_rdpmc,
	.perf_event_open = sys_perf_event_open,
	.open_in_kernel = shim_open_in_kernel,
	.ioctl = sys_ioctl,
	.read = sys_read,
	.poll = sys_poll,
	.set_async = set_async,
	.mmap = shim_mmap,
	.munmap = shim_munmap,
	.munmap_end = shim_munmap_end,
	.mremap = shim_mremap,
	.close = sys_close,
	.read_sysfs = shim_read_sysfs,
	.write_sysfs = write_sysfs,
	.write_sysctl = write_sysctl,
	.read_sysctl = shim_read_sysctl,
	.set_vmx = set_vmx,
	.request = shim_request,
	.suspend = suspend,
	.set_online = set_online,
	.call_pmu = shim_call_pmu,
	.emergency_stop = emergency_stop,
	.crash = crash,
	.watch_points = shim_watch_points,
	.is_disturbing = shim_is_disturbing,
	.watch_turns = shim_watch_turns,
	.wait_until = shim_wait_until,
	.yield = shim_yield,
	.stall_at_rcu = shim_stall_at_rcu,
	.disturb_at = shim_disturb_at,
	.finish_disturbance = shim_finish_disturbance,
	.fail_allocation = shim_fail_allocation,
	.finish_failing = shim_finish_failing,
	.shut_down = shim_shut_down,
};
