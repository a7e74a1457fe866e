// SPDX-License-Identifier: GPL-2.0-only
/* A task's mappings, and the unwinding of its stack. */
#include <linux/mm.h>

#include "driver/interface/interface.h"
#include "releases.h"

#ifdef RELEASE_HAS_DEFERRED_UNWIND
#include <linux/unwind_deferred.h>
#endif

void shim_set_vm_flags(struct vm_area_struct *vma, unsigned long flags)
{
#ifdef RELEASE_HAS_VM_FLAGS_INIT
	vm_flags_init(vma, flags);
#else
	vma->vm_flags = flags;
#endif
}

/* perf zaps only all of a mapping that it could not finish. */
#ifdef RELEASE_HAS_ZAP_VMA_RANGE
void zap_vma_range(struct vm_area_struct *vma, unsigned long address, unsigned long size)
#else
void zap_page_range_single(struct vm_area_struct *vma, unsigned long address, unsigned long size,
			   struct zap_details *details)
#endif
{
	if (address != vma->vm_start || size != vma->vm_end - vma->vm_start)
		shim_die(LINUX_UNSUPPORTED, "the shim cannot unmap part of a mapping");
	shim_mapping_clear(vma);
}

#if defined(RELEASE_HAS_DEFERRED_UNWIND) && defined(CONFIG_UNWIND_USER)
/* The callback is never due: the shim lacks unwind_deferred_request(), and would say so. */
int unwind_deferred_init(struct unwind_work *work, unwind_callback_t func)
{
	work->func = func;
	return 0;
}
#endif
