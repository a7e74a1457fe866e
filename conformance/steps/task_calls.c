// SPDX-License-Identifier: GPL-2.0-only
/* Steps in which the running task does something to itself. */
#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/mappings.h"
#include "conformance/harness/tasks.h"
#include "conformance/harness/user_call.h"
#include "conformance/steps/events.h"

/* Far enough apart that the upper half of an address changes too. */
#define CODE_STRIDE UINT64_C(0x100230000)
/* Above all code, as perf matches a new filter with the lowest mapping of its file. */
#define DATA_BASE UINT64_C(0x7f1000000000)
#define LONGEST_NAME 15
/* Of each size, after which faults start again at the first. */
#define DATA_PAGES 64
#define FAULT_OFFSET 0x128

static struct user_call call_by_current(struct harness *harness, enum call_kind kind)
{
	return (struct user_call){ kind, harness->cpu, .task = tasks_current(harness) };
}

static uint64_t new_code_address(void)
{
	static uint64_t count;

	return SIM_USER_BASE + ++count * CODE_STRIDE;
}

static void run_fork(struct harness *harness, const cJSON *step)
{
	struct user_call call = call_by_current(harness, CALL_FORK);
	long pid;

	call.thread = json_get_bool(step, "thread", false);
	user_call_begin(harness, &call);
	pid = harness->kernel->fork(call.cpu, call.thread);
	if (pid >= 0)
		call.child = tasks_add_child(harness, json_get_string(step, "fork", NULL), pid,
					     call.task, call.thread);
	user_call_end(harness, &call, pid);
	if (pid >= 0 || events_may_fail(step) ||
	    allocation_failure_excuses(harness, strerrorname_np(-pid)))
		return;
	step_fail(harness, "fork fails with %s", strerrorname_np(-pid));
	case_end();
}

/* perf stands in for any other task that has gone. */
static struct task *replaceable_task(struct harness *harness)
{
	struct task *task = tasks_current(harness);

	if (tasks_is_caller(task))
		harness_give_up(harness, MESSAGE_ERROR, "the task \"%s\" cannot exec or exit",
				task->name);
	return task;
}

/*
 * Linux would end the other threads, or they would run code that is no longer there. In a sweep
 * that depends on the race, so false passes the step over.
 */
static bool require_alone(struct harness *harness, const struct task *task, const char *what)
{
	const bool alone = task->process == task && tasks_is_alone(harness, task);

	if (!alone && !harness->sweeping)
		harness_give_up(harness, MESSAGE_ERROR,
				"%s needs the first thread of a process whose others have exited",
				what);
	return alone;
}

static struct linux_map code_of(enum code_file file, uint64_t address)
{
	return (struct linux_map){
		address,
		SIM_PROGRAM_SIZE,
		.readable = true,
		.executable = true,
		.path = file == FILE_LIBRARY ? LINUX_LIBRARY_PATH : LINUX_PROGRAM_PATH,
		.offset = LINUX_PROGRAM_OFFSET,
		.major = LINUX_DISK_MAJOR,
		.minor = LINUX_DISK_MINOR,
		.inode = file == FILE_LIBRARY ? LINUX_LIBRARY_INODE : LINUX_PROGRAM_INODE
	};
}

static void run_exec(struct harness *harness, const cJSON *step)
{
	const struct linux_map program = code_of(FILE_PROGRAM, new_code_address());
	struct user_call call = call_by_current(harness, CALL_EXEC);
	struct task *task = replaceable_task(harness);

	if (!require_alone(harness, task, "\"exec\""))
		return;
	mappings_forget(harness, task);
	call.setuid = json_get_bool(step, "setuid", false);
	call.name = LINUX_TASK_NAME;
	call.map = &program;
	user_call_begin(harness, &call);
	harness->kernel->exec(call.cpu, program.start, call.name, call.setuid);
	task->setuid = call.setuid;
	task->file = FILE_PROGRAM;
	for (enum code_file file = 0; file < CODE_FILES; file++) {
		task->code_at[file] = file == FILE_PROGRAM ? program.start : 0;
		task->maps_as_data[file] = false;
	}
	user_call_end(harness, &call, 0);
}

static void run_exit(struct harness *harness, G_GNUC_UNUSED const cJSON *step)
{
	struct user_call call = call_by_current(harness, CALL_EXIT);
	struct task *task = replaceable_task(harness);

	task->exiting = true;
	if (tasks_is_last_to_exit(harness, task))
		mappings_forget(harness, task->process);
	task->sleeps = true;
	user_call_begin(harness, &call);
	harness->kernel->exit(call.cpu);
	task->exited = true;
	user_call_end(harness, &call, 0);
}

static void run_rename(struct harness *harness, const cJSON *step)
{
	struct user_call call = call_by_current(harness, CALL_RENAME);

	call.name = json_get_string(step, "rename", NULL);
	user_call_begin(harness, &call);
	harness->kernel->rename(call.cpu, call.name);
	user_call_end(harness, &call, 0);
}

static bool check_name(const cJSON *name, struct json_problem *problem)
{
	return strlen(name->valuestring) <= LONGEST_NAME ||
	       json_reject(problem, name, "a task's name has at most %d bytes", LONGEST_NAME);
}

static void run_unshare(struct harness *harness, G_GNUC_UNUSED const cJSON *step)
{
	static uint32_t last_inode = LINUX_NAMESPACE_INODE;
	struct user_call call = call_by_current(harness, CALL_UNSHARE);

	tasks_current(harness)->namespace = ++last_inode;
	user_call_begin(harness, &call);
	harness->kernel->unshare(call.cpu);
	user_call_end(harness, &call, 0);
}

/* The files come first, in the order of enum code_file. */
static const char *const mappable[] = { "program", "library", "anonymous", "heap", "stack", NULL };

static struct linux_map describe_map(const cJSON *step, unsigned int what)
{
	static uint64_t count;
	const uint64_t places[] = { DATA_BASE + ++count * SIM_PROGRAM_ALIGNMENT, LINUX_HEAP_BASE,
				    LINUX_STACK_END - SIM_PAGE_SIZE };
	const char *protection =
		json_get_string(step, "protection", what < CODE_FILES ? "rx" : "rw");
	const bool executable = strchr(protection, 'x');
	struct linux_map map;

	if (what < CODE_FILES)
		map = code_of(what, executable ? new_code_address() : places[0]);
	else
		map = (struct linux_map){ places[what - CODE_FILES], SIM_PAGE_SIZE,
					  .readable = true, .offset = places[what - CODE_FILES] };
	map.executable = executable;
	map.writable = strchr(protection, 'w');
	map.shared = json_get_bool(step, "shared", false);
	map.locked = json_get_bool(step, "locked", false);
	return map;
}

static void run_map(struct harness *harness, const cJSON *step)
{
	const unsigned int what = step_choice(mappable, json_get_string(step, "map", NULL));
	const struct linux_map map = describe_map(step, what);
	struct user_call call = call_by_current(harness, CALL_MAP);
	struct task *task = tasks_current(harness);

	if (map.path && !require_alone(harness, task, "a file's \"map\""))
		return;
	call.map = &map;
	user_call_begin(harness, &call);
	harness->kernel->map(call.cpu, &map);
	if (map.path && map.executable) {
		task->file = what;
		task->code_at[what] = map.start;
	} else if (map.path) {
		task->maps_as_data[what] = true;
	}
	user_call_end(harness, &call, 0);
}

static const char *const page_sizes[] = { "4K", "2M", "1G", NULL };

static void run_fault(struct harness *harness, const cJSON *step)
{
	static uint64_t count;
	const unsigned int level =
		step_choice(page_sizes, json_get_string(step, "page_size", "4K"));
	const uint64_t size = (uint64_t)SIM_PAGE_SIZE << 9 * level;
	const struct linux_fault fault = {
		LINUX_DATA_BASE + level * LINUX_DATA_AREA + count++ % DATA_PAGES * size +
			FAULT_OFFSET,
		size,
		g_str_equal(json_get_string(step, "fault", NULL), "major"),
		json_get_bool(step, "in_kernel", false),
	};
	struct user_call call = call_by_current(harness, CALL_FAULT);

	call.fault = &fault;
	user_call_begin(harness, &call);
	harness->kernel->fault(call.cpu, &fault);
	user_call_end(harness, &call, 0);
}

static void run_kernel_text(struct harness *harness, const cJSON *step)
{
	static const uint8_t nop[] = { 0x0f, 0x1f, 0x44, 0x00, 0x00 }, jump[] = { 0xeb, 0x03 };
	const char *what = json_get_string(step, "kernel_text", NULL);
	const struct linux_text_change change = {
		SIM_KERNEL_BASE + SIM_PROGRAM_ALIGNMENT,
		g_str_equal(what, "poke") ? NULL : "trampoline",
		g_str_has_prefix(what, "remove"),
		nop,
		jump,
		sizeof(nop),
		sizeof(jump),
		g_str_has_suffix(what, "_bpf") ? 7 : 0,
		UINT64_C(0x0123456789abcdef),
	};
	struct user_call call = call_by_current(harness, CALL_CHANGE_TEXT);

	call.text = &change;
	user_call_begin(harness, &call);
	harness->kernel->change_text(call.cpu, &change);
	user_call_end(harness, &call, 0);
}

static void run_prctl(struct harness *harness, const cJSON *step)
{
	const bool enable = g_str_equal(json_get_string(step, "prctl", NULL), "enable");
	/* The rival cannot stand in for perf here, as it does not own perf's events. */
	struct task *owner = tasks_named(harness, json_get_string(step, "by", TASK_PERF));
	struct user_call call = { enable ? CALL_ENABLE : CALL_DISABLE,
				  .cpu = tasks_place(harness, owner) };
	long result;

	call.task = harness->running[call.cpu];
	user_call_begin(harness, &call);
	result = harness->kernel->prctl(call.cpu, enable);
	user_call_end(harness, &call, 0);
	if (result)
		user_call_fail_result(harness, "prctl", result);
}

const struct step_kind task_call_steps[] = {
	{ run_fork, STEP_DRIVER,
	  MEMBERS(REQUIRED("fork", &shape_string), OPTIONAL("thread", &shape_bool),
		  OPTIONAL("expect", ONE_OF("any"))),
	  NULL },
	{ run_exec, STEP_DRIVER,
	  MEMBERS(REQUIRED("exec", &shape_true), OPTIONAL("setuid", &shape_bool)), NULL },
	{ run_exit, STEP_DRIVER, MEMBERS(REQUIRED("exit", &shape_true)), NULL },
	{ run_rename, STEP_DRIVER,
	  MEMBERS(REQUIRED("rename", SHAPE(SHAPE_STRING, .check = check_name))), NULL },
	{ run_unshare, STEP_DRIVER, MEMBERS(REQUIRED("unshare", &shape_true)), NULL },
	{ run_map, STEP_DRIVER,
	  MEMBERS(REQUIRED("map", SHAPE(SHAPE_STRING, .choices = mappable)),
		  OPTIONAL("protection", ONE_OF("r", "rw", "rx", "rwx")),
		  OPTIONAL("shared", &shape_bool), OPTIONAL("locked", &shape_bool)),
	  NULL },
	{ run_fault, STEP_DRIVER,
	  MEMBERS(REQUIRED("fault", ONE_OF("minor", "major")),
		  OPTIONAL("page_size", SHAPE(SHAPE_STRING, .choices = page_sizes)),
		  OPTIONAL("in_kernel", &shape_bool)),
	  NULL },
	{ run_kernel_text, STEP_DRIVER,
	  MEMBERS(REQUIRED("kernel_text",
			   ONE_OF("add", "remove", "poke", "add_bpf", "remove_bpf"))),
	  NULL },
	{ run_prctl, STEP_DRIVER,
	  MEMBERS(REQUIRED("prctl", ONE_OF("enable", "disable")), OPTIONAL("by", &shape_task_name)),
	  NULL },
	{ 0 },
};
