#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: report.sh DRYPMU TARBALL. What `drypmu coverage` writes suits lcov, and is true.
set -eu
. "$(dirname "$0")/../kernel-lib.sh"
. "$tests/coverage/tracefile-lib.sh"
. "$tests/mishap-lib.sh"

pt=arch/x86/events/intel/pt.c
bts=arch/x86/events/intel/bts.c
arc=arch/arc/kernel/perf_event.c
covered='(lineCov|tlaGNC)' # in the pages of lcov 1 and 2
export TMPDIR="$scratch/temporary files"
mkdir "$TMPDIR" "first shard"
echo mine >"first shard/notes"

# links PAGE: the address of each link.
links() {
	grep -o 'href="[^"]*"' "$1" | cut -d '"' -f 2
}

# links_resolve FOLDER: each link of the front page leads to a file, and to an anchor that it has.
links_resolve() {
	links "$1/index.html" | sort -u >addresses
	grep -qE '\.gcov\.html#L?[0-9]+$' addresses || die "$1/index.html links to no line"
	cut -d '#' -f 1 addresses | sort -u | while read -r page; do
		[ -f "$1/${page:-index.html}" ] || die "$1/index.html links to a missing $page"
		echo "$page"
		grep -oE ' (id|name)="[^"]*"' "$1/${page:-index.html}" | cut -d '"' -f 2 |
			sed "s|^|$page#|"
	done >targets
	! grep -vxFf targets addresses || die "$1/index.html links to missing anchors"
}

# Two runs at once keep their counts apart, and their sum is that of one run of both.
"$drypmu" coverage arc/ -o second >second.out &
expect 0 coverage pt/psb -o "first shard"
wait $! || die "the run beside this one failed"
holds stdout "^$arc +0/"
holds "first shard/notes" '^mine$'
holds "first shard/index.html" 'arch/x86/events/intel'
holds "first shard/$pt.gcov.html" "$covered.*static int pt_event_init"
cp -R "first shard" both
expect 0 coverage arc/ pt/psb -o both --missed
merge merged.info "first shard/coverage.info" second/coverage.info
for file in $pt $arc kernel/events/core.c include/linux/perf_event.h; do
	for info in merged.info both/coverage.info; do
		record $info "$file" | grep -E '^(DA|FNDA|BRDA):' | sort >"$(basename $info).counts"
	done
	[ -s merged.info.counts ] || die "$file is not in the report"
	diff merged.info.counts coverage.info.counts || die "the shards of $file do not add up"
done
[ "$(grep -c "^SF:.*/$arc\$" both/coverage.info)" = 1 ] || die "ARC's driver is not one file"
sed -n 's/^SF://p' both/coverage.info | while read -r source; do
	[ -f "$source" ] || die "lcov would not find $source"
done
holds stdout '^  bts_event_init: not run [0-9]+-[0-9]+$'

# The front page has the terminal's rows in their order, drivers first, and what --missed lists.
sed 's/<[^>]*>/ /g; s/  */ /g; s/ ,/,/g; s/^ //; s/ $//' both/index.html >front
awk 'NF == 7 && $3 ~ /%$/ { print $1, $3, $2, $5, $4, $7, $6 }' stdout >rows
grep -E '^[^ ]+ [0-9.]+% ' front | diff rows - || die "the front page has other figures"
[ "$(links both/index.html | head -n 4 | paste -sd ' ')" = \
	"#$pt #$bts #arch/x86/events/amd/ibs.c #$arc" ] || die "the drivers do not come first"
unrun=$(sed -n 's/^  bts_event_init: not run //p' stdout)
holds front "^bts_event_init 0/[0-9]+ $unrun\$"
holds both/index.html "href=\"$bts.gcov.html#L?${unrun%-*}\">bts_event_init<"
! grep -q '<script' both/index.html || die "the front page has a script"
links_resolve both
holds both/index-folders.html 'href="arch/x86/events/intel/index.html"'
holds both/index-sort-l.html 'href="index-folders.html"'

mkdir listed
echo mine >listed/index-folders.html
expect 2 coverage pt/psb/first-start -o listed
holds stderr 'listed/index-folders.html is in the way'
holds listed/index-folders.html '^mine$'

mkdir styled
echo mine >styled/gcov.css
expect 2 coverage pt/psb/first-start -o styled
holds stderr 'styled/gcov.css is in the way'
holds styled/gcov.css '^mine$'

# Cases that end early count up to that point. Only a hang, cut off between blocks, may be one out.
expect 1 coverage "$tests/mishaps.json" --patch mishaps.patch -o patched
holds stdout '^FAIL pt/mishap/crash '
holds stdout '^2 cases crashed or hung'
holds "patched/$pt.gcov.html" "$covered.*before the crash"
links_resolve patched
while read -r wanted comment; do
	found=$(count patched/coverage.info $pt "$(line_of "$comment")")
	echo "$found" | grep -qxE "$wanted" || die "the count of '$comment' is '$found'"
done <<'END'
1 before the crash
1 the crash
0 beside the crash
0 after the crash
1 before the loop
[0-9]{4,} in the loop
[01] after the loop
1 giving up
0 after giving up
END
# An object that the patch leaves alone was compiled in the base's folder.
figures patched/coverage.info kernel/events/core.c | grep -q '^[1-9]' || die "core.c lost its counts"

# The base runs again to confirm a known finding, which must not count.
id=$(jq -r '[.cases[] | select(.verdict == "known")][0] | "\(.id) --cpu \(.cpu)"' <<END
$("$drypmu" run arc/ --format json)
END
)
for patch in "" --patch=mishaps.patch; do
	# shellcheck disable=SC2086 # several words, or none
	expect 0 coverage $id $patch -o known
	holds stdout '^1 known'
	record known/coverage.info $arc | grep ^DA: >"known$patch.counts"
done
diff known.counts known--patch=mishaps.patch.counts || die "the base's run was counted"

expect 1 coverage "$tests/mishaps.json" --patch mishaps.patch \
	--line "pt.c:$(line_of 'the crash')" --line "intel/pt.c:$(line_of 'after the crash')" \
	--line "$pt:$(($(line_of 'before the loop') - 1))"
sed -n '/ is reached by /,/^$/p' stdout >answer
diff - answer <<END || die "--line gives the wrong cases"
$pt:$(line_of 'the crash') is reached by 1 case:
  pt/mishap/crash

$pt:$(line_of 'after the crash') is reached by no case

$pt:$(($(line_of 'before the loop') - 1)) is reached by 5 cases:
  pt/mishap/loop
  pt/mishap/unjudged
  pt/mishap/warning
  pt/mishap/overrun
  pt/mishap/gp

END

subcommand='coverage pt/psb'
refuses 'takes FILE:LINE' --line pt.c
refuses 'may be any of .*amd/core.c' --line core.c:100
refuses 'no file that is measured ends in t.c' --line t.c:100
refuses 'pt.c:1 is no line that gcov counts' --line pt.c:1
refuses 'cannot write to the folder merged.info' -o merged.info
if command -v clang >/dev/null; then
	(CC=clang && export CC && refuses 'needs gcc')
fi

[ -z "$(ls -A "$TMPDIR")" ] || die "temporary files are left: $(ls -AR "$TMPDIR")"
[ -z "$(find "$XDG_CACHE_HOME/drypmu" -name '*.gcda' 2>/dev/null)" ] || die "the cache has counts"
