#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: event-lists.sh DRYPMU TARBALL. Patches to the event lists are judged, and a difference
# between a list and the driver fails only a kernel that is known to be free of it.
set -eu
. "$(dirname "$0")/kernel-lib.sh"

id=core/constraints/listed-events
lists=tools/perf/pmu-events/arch/x86

# add_list NAME TEXT: NAME.patch adds a file of one line to Skylake's list.
add_list() {
	printf 'diff --git a/%s b/%s\nnew file mode 100644\n--- /dev/null\n+++ b/%s\n@@ -0,0 +1 @@\n+%s\n' \
		"$lists/skylake/$1.json" "$lists/skylake/$1.json" "$lists/skylake/$1.json" "$2" >"$1.patch"
}
add_list narrow '[{"EventName": "NARROW", "EventCode": "0xa8", "UMask": "0x1", "Counter": "0"}]'
add_list empty '[]'
add_list cut '[{"EventName": "CUT",'
add_list odd '[{"EventName": "ODD", "EventCode": "0xa8", "Counter": "first"}]'
narrow='NARROW \(skylake r01a8\): skylake/narrow.json has Counter "0", but the driver uses 0,1,2,3'

expect 1 run $id --cpu skylake --patch narrow.patch
holds stdout "$narrow\$"
expect 0 run $id --cpu skylake --base-patch narrow.patch --patch empty.patch
holds stdout "^NOT CHECKED .*$narrow; either may be wrong"

expect 125 run $id --cpu skylake --patch cut.patch
holds stdout "$lists/skylake/cut.json:[0-9]+: this is not valid JSON"
expect 125 run $id --cpu skylake --patch odd.patch
holds stdout "$lists/skylake/odd.json: \"Counter\" of ODD is not a number"
expect 0 run $id --cpu penryn --cpu silvermont
holds stdout 'this tree has no event list for GenuineIntel-6-17-'

# Without its corrections, the case has a difference on the stock kernel that is not on record.
release=$(sed -En 's/^(VERSION|PATCHLEVEL|SUBLEVEL) = //p' "$(pristine)/Makefile" | paste -sd .)
uncorrected() {
	jq --arg release "$1" '.cases[0] |= (.reconciled_on = [$release] | .steps[0].listed_events = {})' \
		"$tests/../../vectors/core/constraints.json" >uncorrected.json
}
uncorrected 1.0.0
expect 0 run uncorrected.json --cpu haswell
holds stdout '^NOT CHECKED .*LOAD_LATENCY.*there is no base to compare with'
uncorrected "$release"
expect 1 run uncorrected.json --cpu haswell
