// SPDX-License-Identifier: GPL-2.0-only
/* The files of /proc/sys/kernel, all of which hold one int. */
#include <linux/sysctl.h>

#include "shim.h"

#define MAX_SYSCTLS 32

const int sysctl_vals[] = { 0, 1, 2, 3, 4, 100, 200, 1000, 3000, INT_MAX, 65535, -1 };

static const struct ctl_table *files[MAX_SYSCTLS];
static unsigned int file_count;

void shim_register_sysctls(const struct ctl_table *table, size_t count)
{
	for (; count && table->procname; count--) {
		if (file_count == MAX_SYSCTLS)
			shim_die(LINUX_UNSUPPORTED, "the shim has room for only %u sysctls",
				 file_count);
		files[file_count++] = table++;
	}
}

static int store(const struct ctl_table *table, const char *text, const int *least, const int *most)
{
	int value;

	if (kstrtoint(text, 0, &value) || (least && value < *least) || (most && value > *most))
		return -EINVAL;
	*(int *)table->data = value;
	return 0;
}

/* These are only ever asked to write. */
int proc_dointvec(const struct ctl_table *table, int write, void *buffer, size_t *lenp,
		  loff_t *ppos)
{
	return store(table, buffer, NULL, NULL);
}

int proc_dointvec_minmax(const struct ctl_table *table, int write, void *buffer, size_t *lenp,
			 loff_t *ppos)
{
	return store(table, buffer, table->extra1, table->extra2);
}

static const struct ctl_table *find(const char *name)
{
	for (unsigned int i = 0; i < file_count; i++)
		if (strcmp(files[i]->procname, name) == 0)
			return files[i];
	shim_die(LINUX_UNSUPPORTED, "this kernel gives the shim no sysctl %s", name);
}

long shim_write_sysctl(const char *name, int value)
{
	struct ctl_table file = *find(name);
	char text[16];
	size_t length = snprintf(text, sizeof(text), "%d\n", value);

	return file.proc_handler(&file, true, text, &length, &(loff_t){ 0 });
}

int shim_read_sysctl(const char *name)
{
	return *(const int *)find(name)->data;
}
