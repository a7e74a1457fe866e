#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: races.sh DRYPMU TARBALL. A sweep finds a planted race with each kind of disturbance.
set -eu
. "$(dirname "$0")/../kernel-lib.sh"

make_patch saboteur
cp "$tests/sweeps/races.json" .
sed 's/"sig_data": [0-9]*/"sig_data": 0/' races.json >harmless.json
expect 0 run harmless.json --patch saboteur.patch
holds stdout '^5 passed, 0 failed, 0 skipped$'

expect 1 run races.json --patch saboteur.patch --format json -j 2
mv stdout report.json
expect 1 run races.json --patch saboteur.patch --format json -j 1
cmp stdout report.json || die "the report depends on -j"

# member ID KEY
member() {
	jq -r --arg id "$1" ".cases[] | select(.id == \$id) | .$2" report.json
}

# found ID TEXT FUNCTION: the failure is at a point of that function, which is left in $point.
found() {
	member "$1" message >said
	holds said "$2"
	holds said "^  disturbed at point [0-9]+, [a-z0-9/]+.c:[0-9]+ $3\$"
	point=$(sed -n 's/^  rerun: .* --point \([0-9]*\) .*/\1/p' said)
	[ "$(member "$1" points)" -gt "$point" ] || die "the sweep of $1 ends at its failure"
}

found pt/race/crash 'cpu_emergency_stop_pt\(\) returns with TraceEn set' '[a-z_]+'
found pt/race/other-cpu ': BUG' pt_event_destroy
member pt/race/claim message >said
holds said 'perf claims an NMI that no PMU caused'
found pt/race/pmi 'raised #GP' pt_event_stop

# The point is what matters: the same failure there, and none just before.
expect 1 run races.json pt/race/pmi --patch saboteur.patch --point "$point" --log
holds stdout '\(the disturbance falls here\) .* pt_event_stop$'
holds stdout "$(sed -n 1p said | tr '[]' ..)"
expect 0 run races.json pt/race/pmi --patch saboteur.patch --point $((point - 1))
expect 125 run races.json pt/race/pmi --patch saboteur.patch --point 9999
holds stdout 'there is no point 9999'

# The same point, chosen by the vector.
jq ".cases = [.cases[0] | .steps[2].point = $point]" races.json >pinned.json
expect 1 run pinned.json --patch saboteur.patch
holds stdout 'raised #GP'

# With no PMI on its way, the sweep would test nothing.
jq '.cases = [.cases[0] | del(.steps[1])]' harmless.json >idle.json
expect 1 run idle.json
holds stdout 'reach no point at which the disturbance can fall'
