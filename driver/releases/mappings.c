// SPDX-License-Identifier: GPL-2.0-only
/* A task's mappings, and the unwinding of its stack. */
#include <linux/mm.h>

#include "driver/services/shim.h"
#include "releases.h"

#if __has_include(<linux/unwind_deferred.h>) && defined(CONFIG_UNWIND_USER)
#include <linux/unwind_deferred.h>
#include <linux/cred.h>
#include <linux/sched/user.h>

/* The callback is never due: the shim lacks unwind_deferred_request(), and would say so. */
int unwind_deferred_init(struct unwind_work *work, unwind_callback_t func)
{
	work->func = func;
	return 0;
}
#endif

/* perf zaps only all of a mapping that it could not finish. */
void zap_vma_range(struct vm_area_struct *vma, unsigned long address, unsigned long size)
{
	if (address != vma->vm_start || size != vma->vm_end - vma->vm_start)
		shim_die(LINUX_UNSUPPORTED, "the shim cannot unmap part of a mapping");
	shim_mapping_clear(vma);
}

struct zap_details;

void zap_page_range_single(struct vm_area_struct *vma, unsigned long address, unsigned long size,
			   struct zap_details *details)
{
	zap_vma_range(vma, address, size);
}

/* The caller's pte_unmap() ends the read-side section. */
#ifdef RELEASE_PTE_MAP_WRAPPED
pte_t *___pte_offset_map(pmd_t *pmd, unsigned long addr, pmd_t *pmdvalp)
#else
pte_t *__pte_offset_map(pmd_t *pmd, unsigned long addr, pmd_t *pmdvalp)
#endif
{
	rcu_read_lock();
	return pte_offset_kernel(pmd, addr);
}

long shim_user_pages(bool root)
{
#ifdef RELEASE_USER_PAGES_OWN
	return atomic_long_read(&shim_credentials(root)->user->perf_mlock);
#else
	return atomic_long_read(&shim_credentials(root)->user->locked_vm);
#endif
}
