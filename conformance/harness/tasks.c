// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/tasks.h"

#include "conformance/harness/claims.h"

/* Shares perf's descriptors, so that two of its calls can be under way at once. */
#define TASK_RIVAL "perf's rival"

static struct task *add(struct harness *harness, const char *name, int pid, struct task model)
{
	struct task *task = &harness->tasks[harness->task_count];

	*task = model;
	task->name = name;
	task->index = harness->task_count++;
	task->pid = pid;
	task->process = task;
	return task;
}

static struct task *spawn(struct harness *harness, const char *name, bool root)
{
	return add(harness, name, harness->kernel->spawn(root),
		   (struct task){ .root = root,
				  .namespace = LINUX_NAMESPACE_INODE,
				  .code_at = { SIM_USER_BASE } });
}

struct task *tasks_add_child(struct harness *harness, const char *name, int pid,
			     const struct task *parent, bool thread)
{
	struct task *task = add(harness, name, pid, *parent);

	if (thread)
		task->process = parent->process;
	else
		task->parent = parent->process;
	return task;
}

void tasks_start(struct harness *harness)
{
	tasks_switch(harness, harness->cpu, spawn(harness, TASK_APP, true));
	spawn(harness, TASK_PERF, true);
	spawn(harness, TASK_OTHER, true);
	spawn(harness, TASK_NOBODY, false);
}

static bool has_sibling(const struct harness *harness, const struct task *task, bool exiting_too)
{
	for (const struct task *other = harness->tasks;
	     other < harness->tasks + harness->task_count; other++)
		if (other != task && other->process == task->process && !other->exited &&
		    (exiting_too || !other->exiting))
			return true;
	return false;
}

bool tasks_is_alone(const struct harness *harness, const struct task *task)
{
	return !has_sibling(harness, task, true);
}

bool tasks_is_last_to_exit(const struct harness *harness, const struct task *task)
{
	return !has_sibling(harness, task, false);
}

/* The newest, as a fork that is repeated gives each child the same name. */
struct task *tasks_named(struct harness *harness, const char *name)
{
	for (unsigned int i = harness->task_count; i > 0; i--)
		if (g_str_equal(harness->tasks[i - 1].name, name))
			return &harness->tasks[i - 1];
	return NULL;
}

struct task *tasks_with_pid(struct harness *harness, int pid)
{
	for (unsigned int i = 0; i < harness->task_count; i++)
		if (harness->tasks[i].pid == pid)
			return &harness->tasks[i];
	return NULL;
}

struct task *tasks_claim_current(struct harness *harness)
{
	claims_take(harness, 1U << harness->cpu, NULL);
	return harness->running[harness->cpu];
}

struct task *tasks_current(struct harness *harness)
{
	struct task *task = tasks_claim_current(harness);

	if (!task)
		harness_give_up(harness, MESSAGE_ERROR,
				"this step needs a task, and CPU %u is idle", harness->cpu);
	return task;
}

static unsigned int find_cpu(const struct harness *harness, const struct task *task)
{
	unsigned int cpu = 0;

	while (cpu < SIM_CPUS && harness->running[cpu] != task)
		cpu++;
	return cpu;
}

void tasks_require_online(struct harness *harness, unsigned int cpu)
{
	if (harness->offline[cpu] && !claims_is_contested(cpu))
		harness_give_up(harness, MESSAGE_ERROR, "CPU %u is offline", cpu);
}

void tasks_switch(struct harness *harness, unsigned int cpu, struct task *task)
{
	claims_take(harness, 1U << cpu, task);
	if (harness->running[cpu] == task || (task && task->exited && harness->sweeping))
		return;
	tasks_require_online(harness, cpu);
	if (task && task->exited)
		harness_give_up(harness, MESSAGE_ERROR, "the task \"%s\" has exited", task->name);
	if (task && find_cpu(harness, task) < SIM_CPUS)
		harness->kernel->schedule(find_cpu(harness, task), 0, false);
	harness->kernel->schedule(cpu, task ? task->pid : 0,
				  harness->running[cpu] && harness->running[cpu]->sleeps);
}

void tasks_put_back(struct harness *harness, unsigned int cpu, struct task *task)
{
	const struct task *caller = tasks_caller(harness);

	claims_take(harness, 1U << cpu, task);
	if (harness->running[cpu] && harness->running[cpu] != caller)
		return;
	if (task && task != caller && (task->exited || find_cpu(harness, task) < SIM_CPUS))
		task = NULL;
	tasks_switch(harness, cpu, task);
}

/* The highest idle CPU, or failing that the lowest, but not one that steps run on. */
static unsigned int choose_cpu(const struct harness *harness)
{
	unsigned int lowest = SIM_CPUS;

	for (unsigned int cpu = SIM_CPUS; cpu--;) {
		if (harness->offline[cpu] || cpu == harness->cpu || claims_is_contested(cpu))
			continue;
		if (!harness->running[cpu])
			return cpu;
		lowest = cpu;
	}
	/* CPU 0 is never offline, so the other side will give it up. */
	return lowest < SIM_CPUS ? lowest : 0;
}

struct task *tasks_caller(struct harness *harness)
{
	struct task *rival = tasks_named(harness, TASK_RIVAL);

	/* perf itself may be in the middle of the operation that is disturbed. */
	return rival && harness->kernel->is_disturbing() ? rival : tasks_named(harness, TASK_PERF);
}

/* SIM_CPUS if it has exited, which it may do while this waits. */
static unsigned int place(struct harness *harness, struct task *task)
{
	claims_take(harness, 0, task);
	if (!task->exited && find_cpu(harness, task) == SIM_CPUS)
		tasks_switch(harness, choose_cpu(harness), task);
	return find_cpu(harness, task);
}

unsigned int tasks_place(struct harness *harness, struct task *task)
{
	const unsigned int cpu = place(harness, task);

	return cpu < SIM_CPUS ? cpu : place(harness, tasks_caller(harness));
}

unsigned int tasks_cpu_of(struct harness *harness, const char *name)
{
	return tasks_place(harness, g_str_equal(name, TASK_PERF) ? tasks_caller(harness)
								 : tasks_named(harness, name));
}

void tasks_place_rival(struct harness *harness)
{
	tasks_place(harness, tasks_named(harness, TASK_RIVAL) ?: spawn(harness, TASK_RIVAL, true));
}

bool tasks_is_caller(const struct task *task)
{
	return g_str_equal(task->name, TASK_PERF) || g_str_equal(task->name, TASK_RIVAL);
}

void tasks_exit_all(struct harness *harness)
{
	for (struct task *task = harness->tasks; task < harness->tasks + harness->task_count;
	     task++) {
		unsigned int cpu = find_cpu(harness, task);

		if (task->exited)
			continue;
		if (cpu == SIM_CPUS) {
			cpu = harness->cpu;
			tasks_switch(harness, cpu, task);
		}
		harness->kernel->exit(cpu);
		task->exited = true;
	}
}
