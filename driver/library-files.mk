# SPDX-License-Identifier: GPL-2.0-only
# The helpers that are compiled from the tree under test, beside perf. A real file is better than a
# service that imitates it. One that a release lacks is left out.
LIBRARY_FILES := \
	$(addprefix lib/,bitmap.c bitmap-str.c bsearch.c cmdline.c cpumask.c ctype.c \
		dec_and_lock.c find_bit.c hexdump.c idr.c kasprintf.c kstrtox.c list_sort.c \
		llist.c maple_tree.c parser.c radix-tree.c rbtree.c refcount.c sort.c string.c \
		string_helpers.c timerqueue.c usercopy.c vsprintf.c) \
	$(addprefix lib/math/,div64.c gcd.c int_pow.c int_sqrt.c lcm.c reciprocal_div.c) \
	arch/x86/kernel/cpu/match.c \
	$(addprefix arch/x86/lib/,clear_page_64.S copy_user_64.S cpu.c getuser.S hweight.S \
		inat.c insn.c msr.c msr-smp.c putuser.S)
