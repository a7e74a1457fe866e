#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: features.sh DRYPMU TARBALL, of a kernel without ldlat. A case runs as soon as a patch brings
# its feature, and goes on running if a patch loses it.
# shellcheck disable=SC2016 # $a is for sed
set -eu
. "$(dirname "$0")/tree-lib.sh"

ibs=arch/x86/events/amd/ibs.c
set -- run ibs/ldlat/files --cpu zen5

edit $ibs '$a /*\n * No ldlat yet.\n */\nint unrelated; /* nor ldlat */ // nor ldlat'
save_patch comments
expect 125 "$@" --patch comments.patch
holds stdout 'SKIP 1 case: this kernel has no ibs_ldlat'

# The term is defined, and its author has forgotten to publish it.
edit $ibs '$a __maybe_unused PMU_EVENT_ATTR_STRING(ldlat, latency_format, "config1:0-11");'
save_patch adds
expect 1 "$@" --patch comments.patch --patch adds.patch
holds stdout '^FAIL ibs/ldlat/files '

# One feature came with an earlier patch, and the other with the base.
edit $ibs '/latency_format/d'
edit arch/x86/events/intel/pt.c 's/PERF_EF_PAUSE|PERF_EF_RESUME|PERF_PMU_CAP_AUX_PAUSE/0/g'
save_patch loses
expect 1 "$@" pt/lifecycle/start-paused --cpu skylake \
	--patch comments.patch --patch adds.patch --patch loses.patch
holds stdout '^0 passed, 2 failed, 0 skipped$'
