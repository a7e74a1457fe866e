#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: findings.sh DRYPMU TARBALL|TREE [--no-fixes] [FINDING]...
# Each known finding shows or is recorded as absent, and with its trial fix its cases pass. See
# docs/testing.md.
set -eu
. "$(dirname "$0")/kernel-lib.sh"
shift 2
tries_fixes=true
if [ "${1-}" = --no-fixes ]; then
	tries_fixes=false
	shift
fi
named=$*

package=$(basename "$DRYPMU_KERNEL" .tar.xz)
release=$(sed -En 's/^(VERSION|PATCHLEVEL|SUBLEVEL) = //p' "$(pristine)/Makefile" | paste -sd .)
series=${release%.*}
known=$tests/../../vectors/known
jq -s '{edits: map(.edits[]), confirmed_outside_ci: map(.confirmed_outside_ci) | add}' \
	"$known"/trial-fixes/*.json >fixes.json
jq -s 'map(.findings[])' "$known"/*.json >known.json

for id in "$@" $(jq -r '.edits[] | .fixes[]? // "(an edit without fixes)"' fixes.json | uniq); do
	grep -qF "\"id\": \"$id\"" known.json || die "there is no finding $id"
done
jq --arg release "$release" '
	def numbers: [scan("[0-9]+") | tonumber][:3];
	($release | numbers) as $this | $ARGS.positional as $named |
	def is_fixed: numbers | . <= $this and (length == 2 or .[:2] == $this[:2]);
	def since: first((.backported_to[]? | numbers | select(.[:2] == $this[:2])),
		(.since // "0.0" | numbers));
	map(select($named == [] or (.id | IN($named[]))) |
		.absent = (since > $this or any(.fixed_in[]?; is_fixed)))' \
	known.json --args "$@" >findings.json

# shown_in REPORT: the ids of its known findings
shown_in() {
	jq -r '[.cases[].findings[]?] | unique[]' "$1"
}

# A finding that shows although it is recorded as absent fails the run.
absent=$(jq -r '.[] | select(.absent).id' findings.json)
# shellcheck disable=SC2086 # ids have no spaces
[ -z "$absent" ] || expect 0 run $absent --all-cpus

# shellcheck disable=SC2046
set -- run $(jq -r '.[] | select(.absent | not).id' findings.json) --thorough --all-cpus --format json
[ $# -gt 5 ] || die "$release is recorded as free of $named"
# A fix must not leave a fault that only a sanitizer sees. CI has no time for that on 6.1.
if [ "$package" != linux-source-6.1 ] && $tries_fixes; then
	set -- "$@" --sanitize
else
	jq 'map(select(any(.symptoms[].check; IN("asan", "lockdep", "ubsan") | not)))' \
		findings.json >plain.json
	mv plain.json findings.json
fi
expect 0 "$@"
mv stdout stock.json
shown_in stock.json >shown
[ -s shown ] || die "no finding shows on $release"

for id in $(jq -r '.[] | select(.absent | not).id' findings.json | grep -vxFf shown); do
	confirmed_on=$(jq -r --arg id "$id" '.confirmed_outside_ci[$id]' fixes.json)
	if [ "${package#linux-source-}" != "$package" ] || [ -n "$named" ] ||
		[ "$confirmed_on" = "$series" ]; then
		die "$id neither shows on $release, nor is recorded as absent there"
	fi
	echo "$id: does not show"
done
$tries_fixes || exit 0

# Only the fixes of what shows are sure to fit this release. One finding may hide another.
{ cat shown && echo "$named" | xargs -r printf '%s\n'; } | sort -u >wanted
touch applied
until cmp -s wanted applied; do
	mv wanted applied
	jq --rawfile ids applied '{edits: [.edits[] | select(any(.fixes[]; IN($ids | splits("\n"))))]}' \
		fixes.json >trial-fixes.json
	make_patch trial-fixes trial-fixes.json
	expect 0 "$@" --patch trial-fixes.patch
	cp stdout fixed.json
	shown_in fixed.json | sort -u - applied >wanted
done

for id in $(jq -r '.[].id' findings.json | grep -xFf shown); do
	verdicts=$(jq -r --arg id "$id" --slurpfile known known.json '
		($known[0][] | select(.id == $id).cases) as $prefixes |
		[.cases[] | select(.id | startswith($prefixes[])).verdict] - ["skip"] |
		unique | join(" ")' fixed.json)
	echo "$id: shows; with the trial fixes: $verdicts"
	[ "$verdicts" = pass ] || die "$id outlives its trial fix"
done
