// SPDX-License-Identifier: GPL-2.0-only
/* The callbacks of sysfs attributes, which newer kernels also have in a form for const ones. */
#include <linux/device.h>
#include <linux/sysfs.h>

#include "driver/services/shim.h"
#include "releases.h"

umode_t shim_mode_in_group(struct kobject *kobj, const struct attribute_group *group, int index)
{
	struct attribute *attribute = group->attrs[index];

	if (group->is_visible)
		return group->is_visible(kobj, attribute, index);
#ifdef RELEASE_IS_VISIBLE_CONST
	if (group->is_visible_const)
		return group->is_visible_const(kobj, attribute, index);
#endif
	return attribute->mode;
}

ssize_t shim_show_attribute(struct device *device, const struct attribute *attribute, char *page)
{
	struct device_attribute *file = container_of(attribute, struct device_attribute, attr);

	if (file->show)
		return file->show(device, file, page);
#ifdef RELEASE_SHOW_CONST
	if (file->show_const)
		return file->show_const(device, file, page);
#endif
	return -EIO;
}

ssize_t shim_store_attribute(struct device *device, const struct attribute *attribute,
			     const char *text)
{
	struct device_attribute *file = container_of(attribute, struct device_attribute, attr);

	if (file->store)
		return file->store(device, file, text, strlen(text));
#ifdef RELEASE_SHOW_CONST
	if (file->store_const)
		return file->store_const(device, file, text, strlen(text));
#endif
	return -EACCES;
}
