#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: probes.sh DRYPMU TARBALL. A probe that matches no variant is an error.
set -eu
. "$(dirname "$0")/tree-lib.sh"

probe=$tests/../../driver/probe-release
mkdir src
sh "$probe" >stdout 2>stderr && die "an empty tree has variants"
for name in $(sed -n '/<<.END/,$ s/^\([A-Z_]*\) .*/\1/p' "$probe" | uniq); do
	holds stderr "no variant of the probe $name "
done

edit arch/x86/include/asm/cpu.h 's/get_this_hybrid_cpu_type/hybrid_type_here/'
edit arch/x86/events/intel/core.c 's/get_this_hybrid_cpu_type/hybrid_type_here/'
save_patch unknown
expect 125 run pt/psb/first-start --patch unknown.patch
holds stderr 'no variant of the probe CORE_TYPE matches .*asm/cpu\.h'
holds stderr 'adding-a-service\.md'
