// SPDX-License-Identifier: GPL-2.0-only
/* Every task is root. */
#include <linux/capability.h>
#include <linux/ptrace.h>
#include <linux/sched/user.h>

#include "shim.h"

bool capable(int cap)
{
	return true;
}

bool ptrace_may_access(struct task_struct *task, unsigned int mode)
{
	return true;
}

void free_uid(struct user_struct *user)
{
	refcount_dec(&user->__count);
}
