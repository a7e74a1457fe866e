// SPDX-License-Identifier: GPL-2.0-only
/*
 * Root has every capability and the one other user at most CAP_PERFMON. Any task may watch any
 * other, unless that runs a setuid program.
 */
#include <linux/capability.h>
#include <linux/cred.h>
#include <linux/ptrace.h>
#include <linux/sched/user.h>

#include "shim.h"

static struct user_struct users[] = { { .__count = REFCOUNT_INIT(1) },
				      { .__count = REFCOUNT_INIT(1) } };
static const struct cred credentials[] = { { .user = &users[false] }, { .user = &users[true] } };

const struct cred *shim_credentials(bool root)
{
	return &credentials[root];
}

static bool all_have_perfmon;

void shim_grant_perfmon(bool granted)
{
	all_have_perfmon = granted;
}

bool capable(int cap)
{
	return current->cred == shim_credentials(true) || (cap == CAP_PERFMON && all_have_perfmon);
}

bool ns_capable(struct user_namespace *ns, int cap)
{
	return capable(cap);
}

bool ptrace_may_access(struct task_struct *task, unsigned int mode)
{
	return capable(CAP_SYS_PTRACE) || shim_task_is_dumpable(task);
}

void free_uid(struct user_struct *user)
{
	refcount_dec(&user->__count);
}
