/* SPDX-License-Identifier: GPL-2.0-only */
/* What the shim's files share. Each section names the file that defines it. */
#ifndef DRYPMU_DRIVER_SERVICES_SHIM_H
#define DRYPMU_DRIVER_SERVICES_SHIM_H

#include <linux/cpuhotplug.h>
#include <linux/hrtimer.h>
#include <linux/irqreturn.h>
#include <linux/kernel.h>
#include <linux/sched.h>
#include <linux/smp.h>
#include <asm/ptrace.h>

#include "driver/host/host.h"
#include "driver/linux.h"

struct attribute;
struct attribute_group;
struct cred;
struct ctl_table;
struct device;
struct file;
struct kmem_cache;
struct kobject;
struct perf_event;
struct platform_device;
struct platform_driver;
struct pmu;
struct vm_area_struct;
struct wait_queue_head;

/* report.c */
extern struct linux_setup shim_setup;
void shim_emit(struct linux_event event);
__printf(2, 3) void shim_report(enum linux_event_kind kind, const char *format, ...);
__printf(2, 3) __noreturn void shim_die(enum linux_event_kind kind, const char *format, ...);
/* For a service that Linux does not allow in an NMI. @what starts the sentence. */
void shim_forbid_in_nmi(const char *what);
__noreturn void shim_misfit(const char *function, const char *error);

/* cpus.c */
extern unsigned int shim_cpu_number;
/* The current CPU's RFLAGS; only IF is kept. */
extern unsigned long shim_eflags;
void shim_cpus_init(void);
/* Makes @cpu the current one, and returns the one that was. */
unsigned int shim_switch_cpu(unsigned int cpu);
bool shim_irqs_enabled_on(unsigned int cpu);
int shim_preempt_count_on(unsigned int cpu);
/* Could the scheduler move the current task to another CPU now? */
bool shim_may_migrate(void);

static inline struct sim_cpu *shim_hardware_of(unsigned int cpu)
{
	return &shim_setup.machine->cpus[cpu];
}

static inline struct sim_cpu *shim_hardware(void)
{
	return shim_hardware_of(shim_cpu_number);
}

/* features.c */
enum shim_architecture {
	SHIM_X86,
	SHIM_ARCV2,
	SHIM_ARC700,
};

enum shim_architecture shim_architecture(void);
u32 shim_cpuid_value(unsigned int cpu, u32 leaf, u32 subleaf, enum dry_cpuid_register reg);
void shim_features_init(void);

/* registers.c */
#define SHIM_NO_FRAME (-1UL)
struct shim_registers {
	struct pt_regs regs;
	struct shim_frame {
		unsigned long next;
		unsigned long return_address;
	} frames[SIM_FUNCTIONS];
};

struct pt_regs shim_registers_at(unsigned long ip, bool user);
/* Those of the code that the current CPU is running, with frames to match. */
void shim_save_registers(struct shim_registers *saved);
/* Before perf reads the stack of the current task. */
void shim_require_user_memory(void);

/* code.c */
/* Returns how many bytes are left. */
unsigned long shim_copy_user_code(void *to, unsigned long address, unsigned long size);

/* instructions.c */
/* Of an MSR or an ARC register, as the kernel's unchecked accessors. */
u64 shim_read_register(u32 address);
void shim_write_register(u32 address, u64 value);

/* waiting.c */
/* The one blocking primitive: other operations run until @done. @what names it in a deadlock. */
void shim_wait_until(bool (*done)(const void *subject), const void *subject, const char *what);
void shim_watch_turns(void (*function)(void *context), void *context);
void shim_yield(void);
void shim_reach_point(void);
/* Restarts the count of interrupt points by which an endless loop is recognised. */
void shim_begin_operation(void);
void shim_watch_points(void (*see)(void *context), void *context);
bool shim_is_disturbing(void);
void shim_disturb_at(u64 point, void (*disturb)(void *context), void *context);
bool shim_finish_disturbance(void);

/* interrupts.c */
/* Takes those that are pending for the current CPU and not masked. */
void shim_take_interrupts(void);
void shim_take_all_interrupts(void);
void shim_interrupt(enum sim_vector vector, void (*handler)(void *context), void *context);

/* entry.c */
/* As shim_switch_cpu(), for a new operation: waits until @cpu has none under way. */
unsigned int shim_claim_cpu(unsigned int cpu);
/* Around a system call by the task on @cpu. The second takes what the first returned. */
unsigned int shim_enter_kernel(unsigned int cpu);
void shim_leave_kernel(unsigned int previous_cpu);
/* In place of the first, for a page fault. */
unsigned int shim_enter_by_fault(unsigned int cpu);
/* Runs what is due when the kernel is about to return to a task or to the idle loop. */
void shim_exit_work(void);

/* irq_work.c */
bool shim_irq_work_pending(unsigned int cpu);
void shim_irq_work_interrupt(void *unused);

/* timers.c */
void shim_timers_init(void);
void shim_timer_interrupt(void *unused);

/* time.c */
u64 shim_now(void);
u64 shim_cycle_at(u64 nanoseconds);

/* rcu.c */
void shim_rcu_run_callbacks(void);
void shim_stall_at_rcu(bool stalls);
void shim_rcu_free(void *object);

/* wait_queues.c */
void shim_wake_up(struct wait_queue_head *wq_head, unsigned int mode, void *key);

/* workqueue.c */
void shim_run_delayed_work(void);

/* hotplug.c */
/* What is allocated during boot and hotplug is meant to stay. */
extern bool shim_bringing_up;
/* Early boot and hotplug's callbacks stay on their CPU, even with preemption on. */
extern bool shim_pinned;
/* As by stop_machine(): only the CPU that goes down runs. */
extern bool shim_machine_stopped;
void shim_hotplug_init(void);
/* All but CPU 0. */
void shim_start_cpus(void);
void shim_stop_cpus(void);
void shim_plug_cpu(unsigned int cpu, bool online);

/* power.c */
struct shim_syscore {
	int (*suspend)(void *context);
	void (*resume)(void *context);
	void *context;
};

void shim_register_syscore(struct shim_syscore user);
void shim_suspend_and_resume(void);

/* entry_area.c */
void shim_entry_area_init(void);

/* arc.c */
/* As the device tree has it; 0 if it has none. */
unsigned int shim_arc_irq(void);
int shim_arc_request_irq(unsigned int irq, irqreturn_t (*handler)(int irq, void *context),
			 void __percpu *context);
bool shim_arc_irq_pending(unsigned int cpu);
void shim_arc_interrupt(void *unused);

/* platform.c */
int shim_probe_device(struct platform_driver *driver, int (*probe)(struct platform_device *device));

/* sanitizers.c */
void shim_sanitizers_init(void);
void shim_report_leak(const void *object, unsigned long site, const char *text);
/* Remembers who allocates or frees @object, for a report. */
void shim_sanitizers_note(const void *object, size_t size, bool frees);

/* allocation_failure.c */
void shim_fail_allocation(u64 nth);
bool shim_finish_failing(void);
/* Meanwhile none fails, and none is counted. */
void shim_spare_allocations(bool spare);
/* Each allocator asks once for each request. */
bool shim_allocation_fails(gfp_t gfp);

/* pages.c */
#define SHIM_HEAP_SIZE (32UL << 20) /* at the top of RAM */
void shim_pages_init(void);
struct page *shim_alloc_pages(gfp_t gfp, unsigned int order, unsigned long site);
void shim_pages_report_leaks(void);
/* What is wrong with using a forbidden @address, or NULL if it is not among the pages. */
const char *shim_pages_describe(const void *address);

/* heap.c */
void *shim_alloc(size_t size, size_t align, gfp_t gfp, unsigned long site);
void *shim_cache_alloc(struct kmem_cache *cache, gfp_t gfp, unsigned long site);
struct kmem_cache *shim_cache_create(size_t size, size_t align, void (*construct)(void *object));
void shim_heap_end_boot(void);
void shim_heap_report_leaks(void);
const char *shim_heap_describe(const void *address);

/* heap_helpers.c */
void *shim_duplicate(const void *source, size_t size, gfp_t gfp, unsigned long site);
void *shim_realloc(const void *old, size_t size, size_t align, gfp_t gfp, unsigned long site);
void *shim_alloc_virtual(size_t size, size_t align, gfp_t gfp, unsigned long site);

/* percpu.c */
bool shim_percpu_init(void);
void __percpu *shim_alloc_percpu(size_t size, size_t align, unsigned long site);
unsigned int shim_percpu_blocks(void);
/* A driver has failed to start, so the blocks from the @first on are no longer meant to stay. */
void shim_percpu_disown(unsigned int first);
void shim_percpu_report_leaks(void);

/* tasks.c */
void shim_tasks_init(void);
struct task_struct *shim_task_spawn(const struct cred *cred);
struct task_struct *shim_task_fork(bool thread);
/* NULL if there is none, or it has exited. */
struct task_struct *shim_task_with(pid_t pid);
/* From now on its instructions come from outside. */
void shim_task_make_foreign(struct task_struct *task);
/* A foreign child of the current task. There may be any number, but no pid finds one. */
struct task_struct *shim_task_clone(pid_t pid, bool same_process);
/* Gives the current task a new address space, as an exec does. */
void shim_task_replace_mm(struct mm_struct *mm, const char *name, bool setuid);
/* The current task goes on at the start of the workload that is mapped at @base. */
void shim_task_jump(unsigned long base);
/* The inode of its mount namespace. */
unsigned int *shim_task_namespace(struct task_struct *task);
bool shim_task_is_dumpable(struct task_struct *task);
void shim_task_exit(void);
/* On entry to the kernel from the current task, for task_pt_regs(). */
void shim_save_user_registers(void);
/* NULL is the idle task. */
void shim_switch_to(struct task_struct *next);
void shim_tasks_report_leaks(void);

/* credentials.c */
const struct cred *shim_credentials(bool root);
void shim_grant_perfmon(bool granted);

/* address_space.c */
struct mm_struct *shim_mm_create(void);
struct mm_struct *shim_mm_copy(struct mm_struct *original);
/* The caller holds mmap_lock. Code from a file replaces that file's last such mapping. */
struct vm_area_struct *shim_mm_map(struct mm_struct *mm, const struct linux_map *map);
struct linux_map shim_program_at(unsigned long base);
/* An area in no address space's tree. */
void shim_vma_describe(struct vm_area_struct *vma, struct mm_struct *mm,
		       const struct linux_map *map);
void shim_set_vm_flags(struct vm_area_struct *vma, unsigned long flags);
void shim_vma_init(struct vm_area_struct *vma, struct mm_struct *mm, struct file *file,
		   unsigned long start, unsigned long size, unsigned long flags);

/* page_tables.c */
void shim_page_tables_init(void);
/* A page table for a new address space. */
pgd_t *shim_pgd_create(void);
void shim_map_page(struct mm_struct *mm, unsigned long address, unsigned long size);
void shim_page_tables_report_leaks(void);

/* file_mappings.c; the caller holds mmap_lock */
/* Takes over the reference to @file. */
long shim_map_file(struct file *file, const struct linux_mmap *request,
		   struct linux_mapping **result);
struct mm_struct *shim_mapping_mm(const struct linux_mapping *mapping);
void shim_unmap(struct linux_mapping *mapping);
long shim_unmap_end(struct linux_mapping *mapping, unsigned long first);
long shim_move_end(struct linux_mapping *mapping, unsigned long first);
void shim_unmap_all(struct mm_struct *mm);
void shim_copy_mappings(struct mm_struct *from, struct mm_struct *to);
/* Takes all pages out of a mapping. */
void shim_mapping_clear(struct vm_area_struct *vma);

/* rdpmc.c */
/* The current CPU has switched to @mm, or with NULL to none. */
void shim_load_mm(struct mm_struct *mm);
bool shim_allows_rdpmc(unsigned int cpu);

/* sysctl.c */
long shim_write_sysctl(const char *name, int value);
int shim_read_sysctl(const char *name);

/* locks.c */
/* For each lock that may sleep, as it is taken or released. */
void shim_count_locks(int change);
bool shim_holds_locks(void);

/* files.c */
void shim_files_report_leaks(void);
long shim_poll(struct file *file);
long shim_set_async(int fd, struct file *file, bool on);

/* program_file.c */
void shim_program_files_init(void);
void shim_file_add(const char *path);
/* Unless @path was added, it is good until the next call. */
struct file *shim_file_at(const char *path, dev_t device, unsigned long inode);
void shim_program_file_report_leaks(void);

/* northbridge.c */
void shim_northbridge_report_leaks(void);

/* sysfs.c */
#define SHIM_MAX_PMUS 16
void shim_read_sysfs(const char *prefix, linux_sysfs_visitor *visit, void *context);
long shim_write_sysfs(const char *path, const char *text);
void shim_for_each_pmu(void (*visit)(struct pmu *pmu));

/* apic.c */
u32 shim_apic_read(u32 reg);
void shim_apic_write(u32 reg, u32 value);
void shim_apic_resume(void);

/* ../interface/callbacks.c */
void shim_watch_event(struct perf_event *event);

/* ../releases/attributes.c */
umode_t shim_mode_in_group(struct kobject *kobj, const struct attribute_group *group, int index);
ssize_t shim_show_attribute(struct device *device, const struct attribute *attribute, char *page);
ssize_t shim_store_attribute(struct device *device, const struct attribute *attribute,
			     const char *text);

/* ../releases/mappings.c */
long shim_user_pages(bool root);

/* ../releases/sysctls.c */
/* Registers perf's, where its own code does not. */
void shim_sysctls_init(void);

/* ../releases/cpus.c */
void shim_set_current(struct task_struct *task);
struct task_struct *shim_current_on(unsigned int cpu);
void shim_set_cpu_number(unsigned int cpu);
void shim_set_core_type(struct cpuinfo_x86 *info, u32 hybrid_leaf);
/* The current CPU's count in /proc/interrupts. */
unsigned int shim_perf_interrupts(void);

/* ../releases/files.c */
void shim_file_init_count(struct file *file);
bool shim_file_put_is_last(struct file *file);

/* ../releases/counts.c */
void shim_keys_report_leaks(void);
/* No other call may be under way. */
void shim_check_contexts(struct task_struct *task);

/* ../releases/scheduling.c */
/* It no longer wants to run. With @lingers it stays on its run queue, where the release can. */
void shim_task_block(struct task_struct *task, bool lingers);
void shim_task_wake(struct task_struct *task);

/* ../releases/order.c */
/* Does do_exit() tell perf before it drops the address space and runs task work, or after? */
extern const bool shim_perf_exits_first;
/* The state at which perf's core prepares for a CPU; CPUHP_OFFLINE if the release has none. */
extern const enum cpuhp_state shim_perf_prepare_state;

/* ../releases/timers.c */
/* All for the current CPU. */
void shim_timer_setup(struct hrtimer *timer, enum hrtimer_restart (*function)(struct hrtimer *));
void shim_timer_show_state(struct hrtimer *timer, bool queued);
/* NULL once its callback has returned. */
void shim_timer_show_running(struct hrtimer *timer);

#endif
