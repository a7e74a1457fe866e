// SPDX-License-Identifier: GPL-2.0-only
/* References to files, and their build ids. */
#include <linux/file.h>
#include <linux/fs.h>
#include <linux/buildid.h>

#include "driver/services/shim.h"
#include "releases.h"

void shim_file_init_count(struct file *file)
{
#ifdef RELEASE_FILE_REF
	file_ref_init(&file->f_ref, 1);
#else
	atomic_long_set(&file->f_count, 1);
#endif
}

bool shim_file_put_is_last(struct file *file)
{
#ifdef RELEASE_FILE_REF
	/* It counts from 0. */
	return atomic_long_dec_return(&file->f_ref.refcnt) == FILE_REF_NOREF;
#else
	return atomic_long_dec_and_test(&file->f_count);
#endif
}

#ifdef RELEASE_FDGET_STRUCT
struct fd fdget(unsigned int fd)
{
	struct file *file = fget(fd);

	return file ? CLONED_FD(file) : EMPTY_FD;
}
#else
unsigned long __fdget(unsigned int fd)
{
	struct file *file = fget(fd);

	return file ? (unsigned long)file | FDPUT_FPUT : 0;
}
#endif

int build_id_parse_nofault(struct vm_area_struct *vma, unsigned char *build_id, __u32 *size)
{
	return build_id_parse(vma, build_id, size);
}
