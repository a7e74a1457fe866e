// SPDX-License-Identifier: GPL-2.0-only
/* The devices on perf's bus, and their attributes. */
#include <linux/device.h>
#include <linux/mm.h>
#include <linux/sysfs.h>

#include "shim.h"

#ifndef SYSFS_GROUP_INVISIBLE
#define SYSFS_GROUP_INVISIBLE 0
#endif

#define PATH_SIZE 160
#define MAX_FILES 1024

static struct device *devices[SHIM_MAX_PMUS];
static unsigned int device_count;

/* As in Linux, whether a file is there is settled when it is added. */
static struct file_of_device {
	struct device *device; /* NULL once it is removed */
	const char *folder;
	const struct attribute *attribute;
} files[MAX_FILES];
static unsigned int file_count;

int bus_register(typeof(((struct device *)NULL)->bus) bus)
{
	return 0;
}

void device_initialize(struct device *dev)
{
	kref_init(&dev->kobj.kref);
}

int dev_set_name(struct device *dev, const char *name, ...)
{
	va_list arguments;

	va_start(arguments, name);
	dev->kobj.name = kvasprintf(GFP_KERNEL, name, arguments);
	va_end(arguments);
	return dev->kobj.name ? 0 : -ENOMEM;
}

static void add_file(struct device *device, const char *folder, const struct attribute *attribute,
		     umode_t mode)
{
	if (mode & 0113)
		shim_report(LINUX_WARNING, "sysfs does not allow the mode %#o", mode);
	if (file_count == MAX_FILES)
		shim_die(LINUX_UNSUPPORTED, "the shim has room for only %u files", file_count);
	if (mode & 0444)
		files[file_count++] = (struct file_of_device){ device, folder, attribute };
}

static void remove_files(const struct device *device, const struct attribute *only)
{
	for (struct file_of_device *file = files; file < files + file_count; file++)
		if (file->device == device && (!only || file->attribute == only))
			file->device = NULL;
}

static void add_groups(struct device *device, const struct attribute_group *const *groups)
{
	for (; groups && *groups; groups++) {
		const struct attribute_group *group = *groups;

		for (int i = 0; group->attrs && group->attrs[i]; i++) {
			const umode_t mode = shim_mode_in_group(&device->kobj, group, i);

			if (mode & SYSFS_GROUP_INVISIBLE && !i && group->name)
				break;
			add_file(device, group->name, group->attrs[i],
				 mode & ~SYSFS_GROUP_INVISIBLE);
		}
	}
}

int device_add(struct device *dev)
{
	if (device_count == SHIM_MAX_PMUS)
		shim_die(LINUX_UNSUPPORTED, "the shim has room for only %u PMUs", device_count);
	devices[device_count++] = dev;
	add_groups(dev, dev->bus->dev_groups);
	add_groups(dev, dev->groups);
	return 0;
}

void device_del(struct device *dev)
{
	unsigned int i = 0;

	while (i < device_count && devices[i] != dev)
		i++;
	if (i == device_count)
		shim_die(LINUX_BUG, "deletes a device that was never added");
	for (device_count--; i < device_count; i++)
		devices[i] = devices[i + 1];
	remove_files(dev, NULL);
}

void put_device(struct device *dev)
{
	if (!dev || !refcount_dec_and_test(&dev->kobj.kref.refcount))
		return;
	kfree(dev->kobj.name);
	dev->release(dev);
}

int device_create_file(struct device *device, const struct device_attribute *entry)
{
	add_file(device, NULL, &entry->attr, entry->attr.mode);
	return 0;
}

void device_remove_file(struct device *dev, const struct device_attribute *attr)
{
	remove_files(dev, &attr->attr);
}

int sysfs_update_groups(struct kobject *kobj, const struct attribute_group **groups)
{
	add_groups(kobj_to_dev(kobj), groups);
	return 0;
}

static void *variable_of(struct device_attribute *attribute)
{
	return container_of(attribute, struct dev_ext_attribute, attr)->var;
}

ssize_t device_show_string(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%s\n", (char *)variable_of(attr));
}

ssize_t device_show_int(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%d\n", *(int *)variable_of(attr));
}

ssize_t device_show_ulong(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%lx\n", *(unsigned long *)variable_of(attr));
}

ssize_t device_show_bool(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%d\n", *(bool *)variable_of(attr));
}

static __printf(3, 0) int emit(char *page, int at, const char *format, va_list arguments)
{
	if (page && !offset_in_page(page) && at >= 0 && at < PAGE_SIZE)
		return vscnprintf(page + at, PAGE_SIZE - at, format, arguments);
	shim_report(LINUX_WARNING, "sysfs_emit() needs the start of the buffer");
	return 0;
}

int sysfs_emit(char *buf, const char *fmt, ...)
{
	va_list arguments;
	int length;

	va_start(arguments, fmt);
	length = emit(buf, 0, fmt, arguments);
	va_end(arguments);
	return length;
}

int sysfs_emit_at(char *buf, int at, const char *fmt, ...)
{
	va_list arguments;
	int length;

	va_start(arguments, fmt);
	length = emit(buf, at, fmt, arguments);
	va_end(arguments);
	return length;
}

static const char *read_file(const struct file_of_device *file)
{
	static char page[PAGE_SIZE] __aligned(PAGE_SIZE);
	const ssize_t length = shim_show_attribute(file->device, file->attribute, page);

	if (length < 0)
		snprintf(page, sizeof(page), "(error %zd)", -length);
	else
		page[min_t(size_t, length, PAGE_SIZE - 1)] = '\0';
	return page;
}

/* False for a file that is removed, or whose path does not start with @prefix. */
static bool find_path(const struct file_of_device *file, const char *prefix, char path[PATH_SIZE])
{
	if (!file->device || strncmp(dev_name(file->device), prefix, strcspn(prefix, "/")) != 0)
		return false;
	snprintf(path, PATH_SIZE, "%s/%s%s%s", dev_name(file->device), file->folder ?: "",
		 file->folder ? "/" : "", file->attribute->name);
	return strstarts(path, prefix);
}

void shim_read_sysfs(const char *prefix, linux_sysfs_visitor *visit, void *context)
{
	char path[PATH_SIZE];

	shim_begin_operation();
	for (const struct file_of_device *file = files; file < files + file_count; file++)
		if (find_path(file, prefix, path))
			visit(context, path, read_file(file));
}

long shim_write_sysfs(const char *wanted, const char *text)
{
	char path[PATH_SIZE];

	for (const struct file_of_device *file = files; file < files + file_count; file++)
		if (find_path(file, wanted, path) && strcmp(path, wanted) == 0)
			return shim_store_attribute(file->device, file->attribute, text);
	return -ENOENT;
}

void shim_for_each_pmu(void (*visit)(struct pmu *pmu))
{
	for (unsigned int i = 0; i < device_count; i++)
		visit(dev_get_drvdata(devices[i]));
}
