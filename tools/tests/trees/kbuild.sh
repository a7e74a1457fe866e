#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: kbuild.sh DRYPMU TARBALL. The tree's Kconfig and Makefiles say what is built, and how.
# shellcheck disable=SC2016 # for make
set -eu
. "$(dirname "$0")/tree-lib.sh"

x86=arch/x86/events
pt=pt/psb/first-start
bts=bts/tasks/joins-running-group
arc=arc/counting/filters

# option NAME DEFAULT: sed's command to append it to a Kconfig file
option() {
	printf '$a config %s\\n\\tbool "%s"\\n\\tdepends on PERF_EVENTS\\n\\tdefault %s' "$1" "$1" "$2"
}

# New options are at their defaults, wherever they are defined, and flags are the Makefiles'.
edit $x86/Kconfig "$(option NEW_BTS y)"
edit $x86/intel/Makefile 's/ bts\.o//; $a obj-$(CONFIG_NEW_BTS) += bts.o'
edit arch/arc/Kconfig "$(option NEW_PCT y)"
edit arch/arc/kernel/Makefile 's/CONFIG_PERF_EVENTS/CONFIG_NEW_PCT/; $a CFLAGS_perf_event.o := -DFOR_ARC'
edit arch/arc/kernel/perf_event.c '$a static_assert(FOR_ARC && CONFIG_NEW_PCT);'
edit arch/x86/Kconfig "$(option NEW_ON y)"
edit arch/x86/Kconfig "$(option NEW_OFF n)"
edit $x86/Makefile '$a subdir-ccflags-y += -DFROM_ABOVE'
edit $x86/intel/Makefile '$a CFLAGS_pt.o := -I$(srctree)/arch/x86/events -DWORDS=\\"a\\ b\\"'
edit $x86/intel/pt.c 's,"\.\./perf_event.h","perf_event.h",
	$a static_assert(FROM_ABOVE && sizeof(WORDS) == 4 && CONFIG_NEW_ON && !IS_ENABLED(CONFIG_NEW_OFF));'
# A new folder, with an object of two parts whose initcalls depend on their order.
edit $x86/intel/Makefile '$a obj-y += new/'
mkdir b/$x86/intel/new
printf '%s\n' 'obj-y += both.o' 'both-y := z.o a.o' >b/$x86/intel/new/Makefile
for part in z a; do
	printf '%s\n' '#include <linux/printk.h>' \
		"static int __init start(void) { pr_info(\"%s $part\\n\", KBUILD_MODNAME); return 0; }" \
		'arch_initcall(start);' >b/$x86/intel/new/$part.c
done
save_patch correct
expect 0 run $pt $bts $arc --cpu skylake --cpu arc-hs38 --patch correct.patch
holds stdout '^[23] passed, 0 failed'
expect 0 run $pt --cpu skylake --patch correct.patch --log
[ "$(grep -o 'printk: both .' stdout | cut -d ' ' -f 3 | xargs)" = 'z a' ] ||
	die "the new files do not start in their Makefile's order"

# Linux links without ARC's driver, but has no PMU.
start_afresh
edit arch/arc/kernel/Makefile '/perf_event\.o/d'
save_patch no-arc
expect 1 run $arc --cpu arc-hs38 --patch no-arc.patch
holds stdout "^FAIL $arc "

# It does not link without PT's, whichever cases are chosen.
start_afresh
edit $x86/intel/Makefile 's/ pt\.o//'
save_patch no-pt
expect 1 run $arc --patch no-pt.patch
holds stderr 'would not link with the patches: [a-z_]*pt[a-z_]* is still used'

# A driver that leaves for a folder which is not built cannot be judged.
cat no-arc.patch - >moved.patch <<-END
	diff --git a/arch/arc/kernel/perf_event.c b/drivers/perf/arc_pct.c
	similarity index 100%
	rename from arch/arc/kernel/perf_event.c
	rename to drivers/perf/arc_pct.c
END
expect 125 run $arc --patch moved.patch
holds stderr 'move arch/arc/kernel/perf_event.c to drivers/perf/arc_pct.c'

# An instruction that would read the host is found in ARC's objects too.
start_afresh
edit arch/arc/kernel/perf_event.c '$a asm("rdtscp");'
save_patch unhooked
expect 125 run $arc --patch unhooked.patch
holds stderr 'arch/arc/kernel/perf_event.c: unhooked rdtscp'
