#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: planted.sh DRYPMU TARBALL. A bug that is put back is found, shrunk and replayed, and is not
# lost to an interruption. The patch is one that put-back.sh builds too.
set -eu
. "$(dirname "$0")/../kernel-lib.sh"

bug=pt-psb-on-every-sched-in
make_bug_patch $bug
set -- explore pt/ --cpu skylake --patch $bug.patch

expect 1 "$@" --count 12 -j1 -o out
vector=$(echo out/pt-forced-psb-??????.json)
[ -f "$vector" ] || die "there is not exactly one vector for the bug"
holds stdout "^ +([2-9]|1[0-2])  $vector\$"
[ "$(jq '[.cases[0].steps | .. | scalars] | length' "$vector")" -le 10 ] ||
	die "$vector is not short"
[ -z "$(find out -name 'unshrunk-*')" ] || die "a draft is left"

sed -n '\|^FAIL pt/explore/forced-psb|,/^  rerun: /p' stdout >message
holds message 'pt\.c:[0-9]+ pt_config: .* forces a PSB'
eval "expect 1 $(sed -n 's/^  rerun: drypmu //p' message)"
sed -n '/^FAIL /,/^  rerun: /p' stdout | diff message - || die "the rerun fails differently"
expect 0 run "$vector"

# More jobs shrink it to the same vector, which is not written twice.
cp -r out before
expect 1 "$@" --count 12 -j3 -o out
diff -r before out || die "the number of jobs changes the vectors"
echo mine >"$vector"
expect 1 "$@" --count 12 -o out
[ "$(cat "$vector")" = mine ] || die "a file of the user's is overwritten"
cmp "before/${vector#out/}" "${vector%.json}-2.json" || die "the vector is not saved beside it"

descendants() {
	grep -ls "^PPid:.$1\$" /proc/[0-9]*/status | cut -d / -f 3 | while read -r child; do
		echo "$child"
		descendants "$child"
	done
}

arguments="$* --time 600"
"$drypmu" "$@" --time 600 -o cut >stdout 2>stderr &
search=$!
until [ -n "$(find cut -name '*forced-psb*.json' -size +0 2>/dev/null)" ]; do
	kill -0 $search || die "the search ends by itself"
	sleep 0.1
done
children=$(descendants $search)
[ -n "$children" ] || die "the search has no runner"
kill -INT $search
status=0
wait $search || status=$?
[ $status = 1 ] || die "exit status $status after an interruption"
holds stdout '^[0-9]+ cases, [0-9]+ edges: [1-9][0-9]* new'
for child in $children; do
	! grep -qs '^State:.[^ZX]' "/proc/$child/status" || die "process $child is left"
done
eval "expect 1 $(sed -n 's/^  rerun: drypmu \(.*forced-psb.*\) --log$/\1/p' stdout | head -n 1)"
holds stdout 'forces a PSB'
