#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: uncommitted.sh DRYPMU TREE. A finding excuses neither an edit that HEAD lacks, nor a commit
# that brings it to a release which is free of it. TREE is as bisect.sh leaves it.
set -eu

drypmu=$1
tree=$(realpath "$2")
driver=$tree/arch/x86/events/intel/pt.c
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
. "$(dirname "$0")/../lib.sh"

# edit SED-SCRIPT
edit() {
	git -C "$tree" checkout --quiet --force good
	sed -Ei "$1" "$driver"
	! git -C "$tree" diff --quiet || die "'$1' changes nothing"
}

# This one has the check, the function and the circumstances of the finding.
edit '/^static long pt_event_snapshot_aux/,/^}/ s/^\{/{ WARN_ON_ONCE(size);/'
expect 1 run pt/sampling/aux-samples-of-streamed-trace --kernel "$tree"
holds stdout 'matches the known finding pt-aux-sample-of-streamed-trace, but without the patch'

edit '/^static long pt_event_snapshot_aux/,/^}/ s|^\{|{\n/* A comment moves the warning. */|'
expect 0 run pt/sampling/aux-samples-of-streamed-trace --kernel "$tree"
holds stdout '^1 known'

edit '/^static void pt_event_start/,/^}/ s/^.*pt_config_buffer/WRITE_ONCE(pt->handle_nmi, 1); &/'
git -C "$tree" -c user.name=Test -c user.email=test@example.org commit --quiet --all --message NMIs
expect 1 run pt/sweep/pmi-in-start --kernel "$tree"
holds stdout 'matches the known finding pt-nmi-before-configuration, but it was fixed in'
