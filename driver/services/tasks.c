// SPDX-License-Identifier: GPL-2.0-only
/* Tasks, their lives and the switch between them, with the hooks that perf has in each. */
#include <linux/perf_event.h>
#include <linux/pid_namespace.h>
#include <linux/sched/mm.h>
#include <linux/sched/signal.h>
#include <linux/sched/task.h>
#include <linux/sched/task_stack.h>
#include <linux/slab.h>
#include <linux/task_work.h>
#include <linux/poison.h>

#include "lockdep.h"
#include "models/random.h"
#include "shim.h"
#include "sim/execute.h"

#define FIRST_PID 100

struct shim_task {
	struct signal_struct signal;
	struct sim_thread thread;
	struct shim_registers user;
	unsigned int namespace;
	bool setuid;
	bool cloned; /* it is allocated */
	bool freed;
	struct task_struct task; /* ends in a member of variable size */
};

static struct shim_task idle_tasks[SIM_CPUS], tasks[LINUX_MAX_TASKS];
static struct pid alive; /* perf asks only whether a task has one */
static unsigned int task_count;
/* Only as the head of the list of processes. */
struct task_struct init_task = { .tasks = LIST_HEAD_INIT(init_task.tasks) };

static struct shim_task *owner_of(struct task_struct *task)
{
	return container_of(task, struct shim_task, task);
}

static struct sim_thread *thread_of(struct task_struct *task)
{
	return &owner_of(task)->thread;
}

unsigned int *shim_task_namespace(struct task_struct *task)
{
	return &owner_of(task)->namespace;
}

bool shim_task_is_dumpable(struct task_struct *task)
{
	return !owner_of(task)->setuid;
}

static struct task_struct *init_task_struct(struct shim_task *owner, pid_t pid, const char *name,
					    const struct cred *cred)
{
	struct task_struct *task = &owner->task;

	task->pid = pid;
	task->tgid = pid;
	task->thread_pid = &alive;
	task->group_leader = task;
	task->real_parent = &idle_tasks[0].task;
	task->signal = &owner->signal;
	task->signal->rlim[RLIMIT_MEMLOCK].rlim_cur = RLIM_INFINITY;
	task->cred = cred;
	task->real_cred = cred;
	/* There is no stack but for its top, where task_pt_regs() looks. */
	task->stack += (char *)&owner->user.regs - (char *)task_pt_regs(task);
	/* An NMI may ask for them before the task has first entered the kernel. */
	owner->user.regs = shim_registers_at(SIM_USER_BASE, true);
	owner->namespace = LINUX_NAMESPACE_INODE;
	strscpy(task->comm, name, sizeof(task->comm));
	refcount_set(&task->usage, 1);
	INIT_LIST_HEAD(&task->signal->thread_head);
	INIT_LIST_HEAD(&task->perf_event_list);
	mutex_init(&task->perf_event_mutex);
	spin_lock_init(&task->alloc_lock);
	init_rwsem(&task->signal->exec_update_lock);
	shim_lockdep_init_task(task);
	return task;
}

/* For the current CPU. */
void shim_tasks_init(void)
{
	struct task_struct *idle = init_task_struct(&idle_tasks[shim_cpu_number], 0, "swapper",
						    shim_credentials(true));

	idle->flags = PF_KTHREAD | PF_IDLE;
	task_thread_info(idle)->cpu = shim_cpu_number;
	shim_set_current(idle);
	preempt_count_set(0);
	clear_preempt_need_resched(); /* the bit is inverted */
}

static void set_mm(struct task_struct *task, struct mm_struct *mm)
{
	task->mm = mm;
	task->active_mm = mm;
}

static void start_program(struct task_struct *task, unsigned long base)
{
	struct sim_machine *machine = shim_setup.machine;

	sim_thread_init(thread_of(task), &machine->program, base, dry_random(&machine->random));
}

/* For for_each_process_thread(). */
static void list_task(struct task_struct *task)
{
	if (task->group_leader == task)
		list_add_tail_rcu(&task->tasks, &init_task.tasks);
	list_add_tail_rcu(&task->thread_node, &task->signal->thread_head);
}

static void unlist_task(struct task_struct *task)
{
	list_del_rcu(&task->thread_node);
	if (list_empty(&task->signal->thread_head))
		list_del_rcu(&task->group_leader->tasks);
}

static struct task_struct *inherit(struct task_struct *task, struct task_struct *parent,
				   unsigned long flags)
{
	int error;

	/* A thread is not its creator's child. No orphan is adopted, so a parent has to last. */
	task->real_parent = get_task_struct(flags & CLONE_THREAD ? parent->real_parent : parent);
	owner_of(task)->namespace = owner_of(parent)->namespace;
	owner_of(task)->setuid = owner_of(parent)->setuid;
	/* A child starts as a copy of its parent, and it is for perf to reset these. */
	memcpy(&task->perf_event_ctxp, &parent->perf_event_ctxp,
	       sizeof(typeof(task->perf_event_ctxp)));
	task->perf_event_list = parent->perf_event_list;
	error = perf_event_init_task(task, flags);
	if (error) {
		task->exit_state = EXIT_DEAD;
		mmput(task->mm);
		put_task_struct(task);
		return ERR_PTR(error);
	}
	list_task(task);
	perf_event_fork(task);
	return task;
}

static struct task_struct *add_task(const char *name, const struct cred *cred, unsigned long base)
{
	struct task_struct *task;

	if (task_count == LINUX_MAX_TASKS)
		shim_die(LINUX_UNSUPPORTED, "a case can have at most %u tasks", task_count);
	task = init_task_struct(&tasks[task_count], FIRST_PID + task_count, name, cred);
	task_count++;
	start_program(task, base);
	return task;
}

struct task_struct *shim_task_spawn(const struct cred *cred)
{
	const struct linux_map program = shim_program_at(SIM_USER_BASE);
	struct task_struct *task = add_task(LINUX_TASK_NAME, cred, program.start);

	get_task_struct(task->real_parent);
	set_mm(task, shim_mm_create());
	mmap_write_lock(task->mm);
	shim_mm_map(task->mm, &program);
	mmap_write_unlock(task->mm);
	list_task(task);
	return task;
}

struct task_struct *shim_task_fork(bool thread)
{
	struct task_struct *task = add_task(current->comm, current->cred, thread_of(current)->base);

	set_mm(task, thread ? get_task_mm(current) : shim_mm_copy(current->mm));
	task->signal->rlim[RLIMIT_MEMLOCK] = current->signal->rlim[RLIMIT_MEMLOCK];
	if (thread) {
		task->tgid = current->tgid;
		task->group_leader = get_task_struct(current->group_leader);
		task->signal = current->signal;
	}
	return inherit(task, current, thread ? CLONE_THREAD : 0);
}

void shim_task_make_foreign(struct task_struct *task)
{
	*thread_of(task) =
		(struct sim_thread){ .detail_random = dry_random(&shim_setup.machine->random) };
}

/* A real program may have thousands, which would leave perf no room on the shim's heap. */
struct task_struct *shim_task_clone(pid_t pid, bool same_process)
{
	struct shim_task *owner = host_allocate(sizeof(*owner), __alignof__(*owner));
	struct task_struct *task;

	if (!owner)
		return ERR_PTR(-ENOMEM);
	memset(owner, 0, sizeof(*owner));
	task = init_task_struct(owner, pid, current->comm, current->cred);
	owner->cloned = true;
	shim_task_make_foreign(task);
	task->tgid = same_process ? current->tgid : pid;
	set_mm(task, same_process ? get_task_mm(current) : shim_mm_create());

	return inherit(task, current, same_process ? CLONE_THREAD : 0);
}

static void switch_address_space(struct mm_struct *mm)
{
	sim_execute(shim_hardware(), SIM_MOV_CR3, __pa(mm->pgd));
	shim_load_mm(mm);
}

void shim_task_replace_mm(struct mm_struct *mm, const char *name, bool setuid)
{
	struct mm_struct *old = current->mm;

	down_write(&current->signal->exec_update_lock);
	set_mm(current, mm);
	switch_address_space(mm);
	mmput(old);
	owner_of(current)->setuid = setuid;
	perf_event_exec();
	strscpy_pad(current->comm, name, sizeof(current->comm));
	perf_event_comm(current, true);
	if (setuid)
		perf_event_exit_task(current);
	up_write(&current->signal->exec_update_lock);
}

void shim_task_jump(unsigned long base)
{
	start_program(current, base);
}

static bool is_alone_in_kernel(void)
{
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		if (cpu != shim_cpu_number && shim_hardware_of(cpu)->depth)
			return false;
	return true;
}

static void put_task(struct rcu_head *head)
{
	put_task_struct(container_of(head, struct task_struct, rcu));
}

void shim_task_exit(void)
{
	struct task_struct *task = current;
	struct mm_struct *mm = task->mm;

	if (is_alone_in_kernel())
		shim_check_contexts(task);
	task->flags |= PF_EXITING;
	if (shim_perf_exits_first)
		perf_event_exit_task(task);
	task->mm = NULL;
	shim_load_mm(NULL);
	mmput(mm);
	task_work_run();
	task->exit_state = EXIT_DEAD;
	if (!shim_perf_exits_first)
		perf_event_exit_task(task);
	/* Nobody waits for a thread, so it is reaped before its last switch. */
	if (task->group_leader != task)
		task->thread_pid = NULL;
	unlist_task(task);
	shim_task_block(task, false);
	shim_switch_to(NULL);
	call_rcu(&task->rcu, put_task);
}

void shim_save_user_registers(void)
{
	shim_save_registers(&owner_of(current)->user);
}

void shim_switch_to(struct task_struct *next)
{
	struct task_struct *previous = current;
	struct task_struct *task = next ?: &idle_tasks[shim_cpu_number].task;
	unsigned long flags;

	if (task == previous)
		return;
	local_irq_save(flags);
	preempt_disable();
	if (task_cpu(task) != shim_cpu_number)
		perf_event_task_migrate(task);
	task_thread_info(task)->cpu = shim_cpu_number;

	shim_lockdep_lock_runqueue();
	perf_event_task_sched_out(previous, task);
	shim_lockdep_unlock_runqueue();
	if (task->mm)
		switch_address_space(task->mm);
	else
		shim_load_mm(NULL);
	sim_switch_task(shim_hardware(), next ? thread_of(next) : NULL);
	shim_set_current(task);
	shim_emit((struct linux_event){ LINUX_SWITCH, .pid = task->pid });
	shim_lockdep_lock_runqueue();
	perf_event_task_sched_in(previous, task);
	shim_lockdep_unlock_runqueue();

	preempt_enable();
	local_irq_restore(flags);
}

int task_curr(const struct task_struct *p)
{
	return shim_current_on(task_cpu(p)) == p;
}

struct task_struct *shim_task_with(pid_t pid)
{
	const unsigned int index = pid - FIRST_PID;

	if (index >= task_count || tasks[index].freed || tasks[index].task.exit_state)
		return NULL;
	return &tasks[index].task;
}

struct task_struct *find_task_by_vpid(pid_t nr)
{
	RCU_LOCKDEP_WARN(!rcu_read_lock_held(), "a task is looked up without rcu_read_lock()");
	return shim_task_with(nr);
}

/* There is one pid namespace. */
struct pid_namespace *task_active_pid_ns(struct task_struct *tsk)
{
	return NULL;
}

pid_t __task_pid_nr_ns(struct task_struct *task, enum pid_type type, struct pid_namespace *ns)
{
	if (type == PIDTYPE_TGID)
		return task->tgid;
	return task->thread_pid ? task->pid : 0;
}

void __put_task_struct(struct task_struct *t)
{
	struct shim_task *owner = owner_of(t);

	perf_event_delayed_put(t);
	put_task_struct(t->real_parent);
	if (t->group_leader != t)
		put_task_struct(t->group_leader);
	if (owner->cloned)
		return host_free(owner);
	owner->freed = true;
	memset(t, POISON_FREE, sizeof(*t));
	host_forbid(t, sizeof(*t));
}

void __put_task_struct_rcu_cb(struct rcu_head *rhp)
{
	__put_task_struct(container_of(rhp, struct task_struct, rcu));
}

void shim_tasks_report_leaks(void)
{
	for (struct shim_task *owner = tasks; owner < tasks + task_count; owner++) {
		host_allow(&owner->task, sizeof(owner->task));
		if (!owner->freed)
			shim_report(LINUX_LEAK, "a reference to a task");
		else if (memchr_inv(&owner->task, POISON_FREE, sizeof(owner->task)))
			shim_report(LINUX_BUG, "something wrote to a task after it was freed");
	}
}
