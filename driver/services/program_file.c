// SPDX-License-Identifier: GPL-2.0-only
/* The file system: one file, which address filters and mmap records name. */
#include <linux/dcache.h>
#include <linux/fs.h>
#include <linux/namei.h>

#include "shim.h"

static struct super_block super_block = { .s_dev = MKDEV(8, 1) };
static struct inode inode = { .i_mode = S_IFREG | 0755, .i_ino = 2, .i_sb = &super_block };
static struct dentry dentry = { .d_inode = &inode };
static struct file file = { .f_path.dentry = &dentry, .f_inode = &inode };
static int path_references;

struct file *shim_program_file(void)
{
	return &file;
}

int kern_path(const char *name, unsigned int flags, struct path *path)
{
	if (strcmp(name, LINUX_PROGRAM_PATH) != 0)
		return -ENOENT;
	*path = file.f_path;
	path_references++;
	return 0;
}

void path_put(const struct path *path)
{
	path_references -= !!path->dentry;
}

/* As in the kernel, the name ends up at the end of the buffer. */
char *d_path(const struct path *path, char *buf, int buflen)
{
	if (buflen < sizeof(LINUX_PROGRAM_PATH))
		return ERR_PTR(-ENAMETOOLONG);
	return memcpy(buf + buflen - sizeof(LINUX_PROGRAM_PATH), LINUX_PROGRAM_PATH,
		      sizeof(LINUX_PROGRAM_PATH));
}

char *file_path(struct file *filp, char *buf, int buflen)
{
	return d_path(&filp->f_path, buf, buflen);
}

void shim_program_file_report_leaks(void)
{
	if (path_references)
		shim_report(LINUX_LEAK, "a reference to an address filter's file");
}
