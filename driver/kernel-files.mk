# SPDX-License-Identifier: GPL-2.0-only
# The files that are compiled from the tree under test, in kbuild's link order, which is also
# the order of their initcalls. One that a release lacks is left out.

# The code under test: it gets interrupt points.
PERF_FILES := \
	arch/x86/events/core.c \
	arch/x86/events/probe.c \
	arch/x86/events/utils.c \
	arch/x86/events/amd/core.c \
	arch/x86/events/amd/lbr.c \
	arch/x86/events/amd/ibs.c \
	arch/x86/events/intel/core.c \
	arch/x86/events/intel/bts.c \
	arch/x86/events/intel/ds.c \
	arch/x86/events/intel/lbr.c \
	arch/x86/events/intel/pt.c \
	kernel/events/core.c \
	kernel/events/ring_buffer.c \
	kernel/events/callchain.c

# Compiled twice, as CONFIG_ISA_ARCV2 is decided at compile time. The profile picks one to boot.
ARC_FILE := arch/arc/kernel/perf_event.c
ARC_FLAGS_arcv2 := -DCONFIG_ISA_ARCV2=1
ARC_FLAGS_arc700 := -DCONFIG_ISA_ARCOMPACT=1

# Each architecture defines these hooks; services/callchain.c calls the right one.
callchain_hooks = -Dperf_callchain_kernel=$(1)_callchain_kernel \
	-Dperf_callchain_user=$(1)_callchain_user
build/arch/x86/events/core.c.o: EXTRA_FLAGS += $(call callchain_hooks,x86)

# Helpers that it calls. A real file is better than a service that imitates it.
LIBRARY_FILES := \
	$(addprefix lib/,bitmap.c bitmap-str.c bsearch.c cmdline.c cpumask.c ctype.c \
		dec_and_lock.c find_bit.c hexdump.c idr.c kasprintf.c kstrtox.c list_sort.c \
		llist.c maple_tree.c parser.c radix-tree.c rbtree.c refcount.c sort.c string.c \
		string_helpers.c timerqueue.c usercopy.c vsprintf.c) \
	$(addprefix lib/math/,div64.c gcd.c int_pow.c int_sqrt.c lcm.c reciprocal_div.c) \
	arch/x86/kernel/cpu/match.c \
	$(addprefix arch/x86/lib/,clear_page_64.S copy_user_64.S cpu.c getuser.S hweight.S \
		msr.c msr-smp.c putuser.S)
