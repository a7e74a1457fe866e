// SPDX-License-Identifier: GPL-2.0-only
/* Services whose name or form depends on the kernel's release: see probe-release. */
#include <linux/file.h>
#include <linux/gfp.h>
#include <linux/mm.h>
#include <linux/sched/clock.h>
#include <linux/slab.h>
#include <linux/syscore_ops.h>
#include <linux/workqueue.h>
#include <asm/apic.h>

#include "releases.h"
#include "shim.h"

const char *const shim_features[] = {
#ifdef RELEASE_HAS_AUX_PAUSE
	"aux_pause",
#endif
	NULL,
};

/* There is one queue, whichever is asked for. */
struct workqueue_struct *system_wq, *system_percpu_wq;

#ifdef RELEASE_HAS_PCPU_HOT
DEFINE_PER_CPU_ALIGNED(struct pcpu_hot, pcpu_hot);
#define HOT(member) pcpu_hot.member
#else
DEFINE_PER_CPU(struct task_struct *, current_task);
DEFINE_PER_CPU(int, __preempt_count);
DEFINE_PER_CPU_READ_MOSTLY(int, cpu_number);
#define HOT(member) member
#endif

void shim_set_current(struct task_struct *task)
{
	this_cpu_write(HOT(current_task), task);
}

struct task_struct *shim_current_on(unsigned int cpu)
{
	return per_cpu(HOT(current_task), cpu);
}

void shim_set_cpu_number(unsigned int cpu)
{
	per_cpu(HOT(cpu_number), cpu) = cpu;
}

void shim_set_vm_flags(struct vm_area_struct *vma, unsigned long flags)
{
#ifdef RELEASE_HAS_VM_FLAGS_INIT
	vm_flags_init(vma, flags);
#else
	vma->vm_flags = flags;
#endif
}

#ifdef RELEASE_HAS_APIC_STATIC_CALLS
DEFINE_STATIC_CALL(apic_call_read, shim_apic_read);
DEFINE_STATIC_CALL(apic_call_write, shim_apic_write);
#else
static struct apic x2apic = { .read = shim_apic_read, .write = shim_apic_write };
struct apic *apic = &x2apic;
#endif

#ifdef RELEASE_HAS_SYSCORE_CONTEXT
void register_syscore(struct syscore *syscore)
{
	shim_register_syscore((struct shim_syscore){ syscore->ops->suspend, syscore->ops->resume,
						     syscore->data });
}
#else
static int suspend_without_context(void *context)
{
	const struct syscore_ops *ops = context;

	return ops->suspend ? ops->suspend() : 0;
}

static void resume_without_context(void *context)
{
	const struct syscore_ops *ops = context;

	if (ops->resume)
		ops->resume();
}

void register_syscore_ops(struct syscore_ops *ops)
{
	shim_register_syscore(
		(struct shim_syscore){ suspend_without_context, resume_without_context, ops });
}
#endif

#ifdef RELEASE_HAS_LOCAL_CLOCK
u64 local_clock(void)
{
	return shim_now();
}
#endif

#ifdef RELEASE_HAS_FDGET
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

#ifdef RELEASE_HAS_KVFREE_RCU_POINTER
void kvfree_call_rcu(struct rcu_head *head, void *ptr)
{
	shim_rcu_free(ptr);
}
#else
/* @func is the offset of @head in the object, or the object itself if there is no head. */
void kvfree_call_rcu(struct rcu_head *head, rcu_callback_t func)
{
	shim_rcu_free(head ? (char *)head - (unsigned long)func : (void *)func);
}
#endif

#ifdef RELEASE_HAS_CACHE_ARGS
struct kmem_cache *__kmem_cache_create_args(const char *name, unsigned int object_size,
					    struct kmem_cache_args *args, slab_flags_t flags)
{
	return shim_cache_create(object_size, args->align, args->ctor);
}
#else
struct kmem_cache *kmem_cache_create(const char *name, unsigned int size, unsigned int align,
				     slab_flags_t flags, void (*ctor)(void *))
{
	return shim_cache_create(size, align, ctor);
}
#endif

#ifdef RELEASE_HAS_ALLOC_PROFILING
#define ALLOCATOR(name) name##_noprof
#define KMALLOC_FROM_CACHE __kmalloc_cache_noprof
#define KMALLOC_FROM_NODE_CACHE __kmalloc_cache_node_noprof

void __percpu *pcpu_alloc_noprof(size_t size, size_t align, bool reserved, gfp_t gfp)
#else
#define ALLOCATOR(name) name
#define KMALLOC_FROM_CACHE kmalloc_trace
#define KMALLOC_FROM_NODE_CACHE kmalloc_node_trace

void __percpu *__alloc_percpu(size_t size, size_t align)
#endif
{
	return shim_alloc_percpu(size, align, _RET_IP_);
}

#ifndef RELEASE_HAS_KMALLOC_BUCKETS
#define DECL_BUCKET_PARAMS(size, buckets) size_t size
#endif

void *ALLOCATOR(__kmalloc)(size_t size, gfp_t flags)
{
	return shim_alloc(size, 0, flags, _RET_IP_);
}

void *ALLOCATOR(__kmalloc_node)(DECL_BUCKET_PARAMS(size, b), gfp_t flags, int node)
{
	return shim_alloc(size, 0, flags, _RET_IP_);
}

void *ALLOCATOR(__kmalloc_node_track_caller)(DECL_BUCKET_PARAMS(size, b), gfp_t flags, int node,
					     unsigned long caller)
{
	return shim_alloc(size, 0, flags, caller);
}

void *KMALLOC_FROM_CACHE(struct kmem_cache *s, gfp_t flags, size_t size)
{
	return shim_alloc(size, 0, flags, _RET_IP_);
}

void *KMALLOC_FROM_NODE_CACHE(struct kmem_cache *s, gfp_t gfpflags, int node, size_t size)
{
	return shim_alloc(size, 0, gfpflags, _RET_IP_);
}

void *ALLOCATOR(kmem_cache_alloc)(struct kmem_cache *cachep, gfp_t flags)
{
	return shim_cache_alloc(cachep, flags, _RET_IP_);
}

void *ALLOCATOR(kmem_cache_alloc_node)(struct kmem_cache *s, gfp_t flags, int node)
{
	return shim_cache_alloc(s, flags, _RET_IP_);
}

int ALLOCATOR(kmem_cache_alloc_bulk)(struct kmem_cache *s, gfp_t flags, size_t size, void **p)
{
	for (size_t i = 0; i < size; i++)
		p[i] = shim_cache_alloc(s, flags, _RET_IP_);
	return size;
}

struct page *ALLOCATOR(__alloc_pages)(gfp_t gfp, unsigned int order, int preferred_nid,
				      nodemask_t *nodemask)
{
	return shim_alloc_pages(gfp, order, _RET_IP_);
}
