#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: perf-tests.sh DRYPMU TARBALL. Every replay of a perf test fails on a kernel that records
# nothing, and by an expectation of its own: a monitor's failure does not count.
set -eu
. "$(dirname "$0")/kernel-lib.sh"

make_patch empty-trace
expect 1 run pt/perf-tests/ ibs/perf-tests/ --patch empty-trace.patch --format json

jq -r '.cases[].id' "$tests"/../../vectors/*/perf-tests.json | sort >ids
jq -r '.cases[].id' stdout | sort -u | diff ids - || die "not every case has run"
jq -r --arg unmet ' step [0-9]+: .*(: expected .*, found 0|succeeds, but should fail)' '.cases[] |
	select(.verdict != "fail" or (.message | test($unmet) | not)) | "\(.id) [\(.cpu)]"' \
	stdout >missed
[ ! -s missed ] || die "these do not notice: $(cat missed)"
