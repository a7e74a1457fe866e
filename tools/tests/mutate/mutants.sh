#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: mutants.sh DRYPMU TARBALL. `drypmu mutate --patch` says which added lines are checked.
set -eu
. "$(dirname "$0")/../kernel-lib.sh"

# survives STATEMENT REASON
survives() {
	grep -F -B 1 -A 2 -- "  - $1" stdout >survivor || die "'$1' is not listed"
	holds survivor '^SURVIVED arch/x86/events/intel/bts.c:[0-9]+ bts_event_start$'
	holds survivor '^  \+ /\* dropped \*/;$'
	holds survivor "^  $2\$"
}

make_patch addition "$tests/mutate/addition.json"
set -- mutate --patch addition.patch --only bts/tasks/switches --cpu skylake
expect 0 "$@" -j 2
survives 'BUG();' 'not reached'
survives 'starts = flags;' '1 case ran; it changes what the kernel does in none'
holds stdout '^arch/x86/events/intel/bts.c: 1 of 3 caught \(33%\)$'
holds stdout '^  0 crashed, 0 hung, 0 errors, 2 survived, of which 1 not reached$'
holds stdout '^  with crashes and hangs, 1 of 3 are noticed \(33%\)$'

mv stdout parallel
expect 0 "$@" -j 1
diff parallel stdout || die "the report depends on -j, or on what is cached"

# The condition is two lines above that survivor.
line=$(($(sed -En '1s/.*:([0-9]+) .*/\1/p' survivor) - 2))
expect 0 "$@" "bts:$line"
holds stdout "^caught arch/x86/events/intel/bts.c:$line bts_event_start\$"
holds stdout '^  bts/tasks/switches \[skylake\]: bug, '
holds stdout ': 1 of 1 caught '
expect 2 "$@" bts.c:1-3
holds stderr 'no statement on those lines'

expect 2 "$@" pt
holds stderr 'nothing to mutate'
