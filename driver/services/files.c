// SPDX-License-Identifier: GPL-2.0-only
/* Anonymous files, and the one table of descriptors. */
#include <linux/anon_inodes.h>
#include <linux/file.h>
#include <linux/fs.h>
#include <linux/poll.h>
#include <linux/slab.h>
#include <linux/task_work.h>

#include "shim.h"

#define FIRST_FD 3
#define RESERVED ((struct file *)1)

struct shim_file {
	struct file file;
	struct callback_head release;
	struct wait_queue_entry poller;
	poll_table poll_table;
	int fd;
};

static struct file *descriptors[LINUX_MAX_FILES];
/* All anonymous files share it. */
static struct inode inode = { .i_rwsem = __RWSEM_INITIALIZER(inode.i_rwsem) };

static void release(struct callback_head *work)
{
	struct shim_file *owner = container_of(work, struct shim_file, release);

	if (owner->file.f_flags & FASYNC)
		shim_set_async(-1, &owner->file, false);
	list_del(&owner->poller.entry);
	owner->file.f_op->release(NULL, &owner->file);
	kfree(owner);
}

static int wake_poller(struct wait_queue_entry *entry, unsigned int mode, int flags, void *key)
{
	const struct shim_file *owner = container_of(entry, struct shim_file, poller);

	shim_emit((struct linux_event){ LINUX_WAKEUP, .fd = owner->fd });
	return 1;
}

static void queue_poller(struct file *file, wait_queue_head_t *queue, poll_table *table)
{
	list_move(&container_of(file, struct shim_file, file)->poller.entry, &queue->head);
}

struct file *anon_inode_getfile(const char *name, const struct file_operations *fops, void *priv,
				int flags)
{
	struct shim_file *owner = kzalloc(sizeof(*owner), GFP_KERNEL);

	if (!owner)
		return ERR_PTR(-ENOMEM);
	owner->file.f_op = fops;
	owner->file.f_inode = &inode;
	owner->file.f_flags = flags;
	owner->file.private_data = priv;
	shim_file_init_count(&owner->file);
	init_task_work(&owner->release, release);
	init_waitqueue_func_entry(&owner->poller, wake_poller);
	INIT_LIST_HEAD(&owner->poller.entry);
	init_poll_funcptr(&owner->poll_table, queue_poller);
	shim_watch_event(priv);
	return &owner->file;
}

/* Callers may hold locks that the release takes, so it waits for the return to user mode. */
void fput(struct file *file)
{
	if (shim_file_put_is_last(file))
		task_work_add(current, &container_of(file, struct shim_file, file)->release,
			      TWA_RESUME);
}

/* In turn, so that a call that races with a close does not reach the next event. */
int get_unused_fd_flags(unsigned int flags)
{
	static unsigned int turn;

	for (int tries = FIRST_FD; tries < LINUX_MAX_FILES; tries++) {
		const int fd = FIRST_FD + turn++ % (LINUX_MAX_FILES - FIRST_FD);

		if (!descriptors[fd]) {
			descriptors[fd] = RESERVED;
			return fd;
		}
	}
	shim_die(LINUX_UNSUPPORTED, "a case can have at most %d events open",
		 LINUX_MAX_FILES - FIRST_FD);
}

void put_unused_fd(unsigned int fd)
{
	descriptors[fd] = NULL;
}

void fd_install(unsigned int fd, struct file *file)
{
	container_of(file, struct shim_file, file)->fd = fd;
	descriptors[fd] = file;
}

struct file *fget(unsigned int fd)
{
	if (fd >= LINUX_MAX_FILES || !descriptors[fd] || descriptors[fd] == RESERVED)
		return NULL;
	return get_file(descriptors[fd]);
}

void shim_files_report_leaks(void)
{
	for (int fd = FIRST_FD; fd < LINUX_MAX_FILES; fd++)
		if (descriptors[fd] == RESERVED)
			return shim_report(LINUX_LEAK, "a file descriptor");
}

long shim_poll(struct file *file)
{
	return file->f_op->poll(file, &container_of(file, struct shim_file, file)->poll_table);
}

long shim_set_async(int fd, struct file *file, bool on)
{
	return file->f_op->fasync ? file->f_op->fasync(fd, file, on) : 0;
}
