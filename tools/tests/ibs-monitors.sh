#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: ibs-monitors.sh DRYPMU TARBALL. Every check of the IBS monitors can fail, for its fault.
set -eu
# shellcheck source=tools/tests/kernel-lib.sh
. "$(dirname "$0")/kernel-lib.sh"

make_patch ibs-saboteur
grep -v '^#' "$tests/ibs-faults.expected" >expected
count=$(wc -l <expected)

sed 's/config1=[0-9]*/config1=0/' "$tests/ibs-faults.json" >harmless.json
expect 0 run harmless.json --patch ibs-saboteur.patch
holds stdout "^$count passed, 0 failed, 0 skipped\$"

expect 1 run "$tests/ibs-faults.json" --patch ibs-saboteur.patch --format json
wrong=
while read -r id rule text; do
	jq -r --arg id "$id" '.cases[] | select(.id == $id) | .message' stdout >message
	if ! grep -E -A 1 "$text" message | grep -q "^  $rule "; then
		printf '%s\n' "$id should fail by $rule: $text" >&2
		cat message >&2
		wrong=yes
	fi
done <expected
[ -z "$wrong" ]
