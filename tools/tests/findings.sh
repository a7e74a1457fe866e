#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: findings.sh DRYPMU TARBALL. Known findings are real: with a trial fix their cases pass.
set -eu
# shellcheck source=tools/tests/kernel-lib.sh
. "$(dirname "$0")/kernel-lib.sh"

release=$(basename "$DRYPMU_KERNEL" .tar.xz)
# A series that is fixed from its release 0 never had the bug.
jq -c --arg first "${release##*-}.0" '.findings[] | select(.fixed_in // [] | index($first) | not)' \
	"$tests"/../../vectors/known/*.json >findings
# shellcheck disable=SC2046 # ids have no spaces
set -- $(jq -r '.cases[]' findings)
expect 0 run "$@" --all-cpus --format json
mv stdout stock.json
make_patch trial-fixes
expect 0 run "$@" --all-cpus --format json --patch trial-fixes.patch
cp stdout fixed.json

# verdicts REPORT FINDING: those of the finding's cases, each once
verdicts() {
	jq -r --argjson finding "$2" '
		[.cases[] | select(.id | startswith($finding.cases[])) | .verdict] | unique | join(" ")
	' "$1"
}

while read -r finding; do
	id=$(printf '%s' "$finding" | jq -r .id)
	stock=$(verdicts stock.json "$finding")
	fixed=$(verdicts fixed.json "$finding")
	echo "$id: $stock; with the trial fixes: $fixed"
	# Where one of Debian's kernels has the real fix, that stands in for a trial fix.
	fixed_by_debian=$(jq -r --arg id "$id" '.fixed_by_debian[$id] // ""' \
		"$tests/edits/trial-fixes.json")
	if [ "$fixed_by_debian" = "$release" ]; then
		[ "$stock" = pass ] || die "$id should be fixed in $release"
		continue
	fi
	grep -qF "$id" stock.json || die "$id does not show on the stock kernel"
	[ -n "$fixed_by_debian" ] || [ "$fixed" = pass ] || die "$id outlives its trial fix"
done <findings
