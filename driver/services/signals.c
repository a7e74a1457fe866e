// SPDX-License-Identifier: GPL-2.0-only
/* The signals that perf sends. They are reported, and no task has a handler to run. */
#include <linux/fs.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "shim.h"

/* An event has one file, so its list has at most one entry. */
int fasync_helper(int fd, struct file *filp, int on, struct fasync_struct **fapp)
{
	struct fasync_struct *entry = *fapp;

	if (!on == !entry)
		return 0;
	if (on) {
		entry = kzalloc(sizeof(*entry), GFP_KERNEL);
		if (!entry)
			return -ENOMEM;
		entry->fa_fd = fd;
	} else {
		shim_rcu_free(entry);
	}
	*fapp = on ? entry : NULL;
	filp->f_flags ^= FASYNC;
	return 1;
}

void kill_fasync(struct fasync_struct **fp, int sig, int band)
{
	if (!*fp)
		return;
	shim_forbid_in_nmi("a signal");
	shim_emit(
		(struct linux_event){ LINUX_SIGNAL, .signal = { sig, band, .fd = (*fp)->fa_fd } });
}

int send_sig_perf(void __user *addr, u32 type, u64 sig_data)
{
	shim_forbid_in_nmi("a signal");
	shim_emit((struct linux_event){ LINUX_SIGNAL,
					.signal = { SIGTRAP, TRAP_PERF, .pid = current->pid,
						    .address = (unsigned long)addr, .type = type,
						    .data = sig_data } });
	return 0;
}
