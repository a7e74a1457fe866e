// SPDX-License-Identifier: GPL-2.0-only
/* The file system: the files that address filters and records name. */
#include <linux/dcache.h>
#include <linux/fs.h>
#include <linux/namei.h>
#include <linux/slab.h>
#include <linux/buildid.h>
#include <linux/proc_ns.h>

#include "shim.h"

struct named_file {
	struct super_block super_block;
	const char *path;
	struct named_file *next;
	struct file file;
	struct dentry dentry;
	struct inode inode;
};

static struct named_file program, library, root;
/* Those that a filter can name. */
static struct named_file *files;
static int path_references;

static struct named_file *find(const char *path)
{
	struct named_file *named = files;

	while (named && strcmp(named->path, path) != 0)
		named = named->next;
	return named;
}

static void init(struct named_file *named, const char *path)
{
	named->path = path;
	named->inode.i_mode = S_IFREG | 0755;
	named->inode.i_generation = LINUX_INODE_GENERATION;
	named->inode.i_sb = &named->super_block;
	named->dentry.d_inode = &named->inode;
	named->file.f_inode = &named->inode;
	/* Newer kernels declare it const. */
	((struct path *)&named->file.f_path)->dentry = &named->dentry;
}

static void add(struct named_file *named, const char *path)
{
	init(named, path);
	named->next = files;
	files = named;
}

void shim_file_add(const char *path)
{
	if (!find(path))
		add(kzalloc(sizeof(struct named_file), GFP_KERNEL | __GFP_NOFAIL), path);
}

struct file *shim_file_at(const char *path, dev_t device, unsigned long inode)
{
	static struct named_file passing;
	struct named_file *named = find(path) ?: &passing;

	if (named == &passing)
		init(named, path);
	named->super_block.s_dev = device;
	named->inode.i_ino = inode;
	return &named->file;
}

void shim_program_files_init(void)
{
	add(&program, LINUX_PROGRAM_PATH);
	add(&library, LINUX_LIBRARY_PATH);
	add(&root, "/");
	root.inode.i_mode = S_IFDIR | 0755;
}

int kern_path(const char *name, unsigned int flags, struct path *path)
{
	const struct named_file *named = find(name);

	might_sleep();
	if (!named)
		return -ENOENT;
	*path = named->file.f_path;
	path_references++;
	return 0;
}

void path_put(const struct path *path)
{
	might_sleep_if(path->dentry);
	path_references -= !!path->dentry;
}

/* As in the kernel, the name ends up at the end of the buffer. */
char *d_path(const struct path *path, char *buf, int buflen)
{
	const char *name = container_of(path->dentry, struct named_file, dentry)->path;
	const size_t size = strlen(name) + 1;

	if (buflen < size)
		return ERR_PTR(-ENAMETOOLONG);
	return memcpy(buf + buflen - size, name, size);
}

char *file_path(struct file *filp, char *buf, int buflen)
{
	return d_path(&filp->f_path, buf, buflen);
}

int build_id_parse(struct vm_area_struct *vma, unsigned char *build_id, __u32 *size)
{
	if (!vma->vm_file)
		return -EINVAL;
	memset(build_id, file_inode(vma->vm_file)->i_ino, LINUX_BUILD_ID_SIZE);
	*size = LINUX_BUILD_ID_SIZE;
	return 0;
}

/* Of all kinds of namespace, the configuration has only this one. */
const struct proc_ns_operations mntns_operations;

int ns_get_path(struct path *path, struct task_struct *task,
		const struct proc_ns_operations *ns_ops)
{
	*path = shim_file_at("mnt", MKDEV(0, LINUX_NAMESPACE_MINOR), *shim_task_namespace(task))
			->f_path;
	path_references++;
	return 0;
}

void shim_program_file_report_leaks(void)
{
	if (path_references)
		shim_report(LINUX_LEAK, "a reference to an address filter's file");
}
