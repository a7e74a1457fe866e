#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: suite.sh DRYPMU TARBALL. The default suite reaches nearly all of the drivers, and counting
# changes no verdict.
set -eu
. "$(dirname "$0")/../kernel-lib.sh"
. "$tests/coverage/tracefile-lib.sh"

run_stock
jq -r '"\(.known) known, \(.errors) errors",
	"\(.passed) passed, \(.failed) failed, \(.skipped) skipped"' stock.json >plain
expect 0 coverage -o report --missed
tail -n 2 stdout | diff plain - || die "the verdicts differ from those of the plain build"
cat stdout
lcov --summary report/coverage.info || die "lcov finds the lines and functions inconsistent"

# page_figures FILE: as `figures` gives them. lcov 1 puts the hits first, and lcov 2 the total.
page_figures() {
	sed -n 's|.*"headerCovTableEntry">\([0-9]*\)<.*|\1|p' "report/$1.gcov.html" | paste - - |
		awk '{ print ($1 < $2 ? $1 "/" $2 : $2 "/" $1) }' | paste -sd ' '
}

short=
# at_least FILE WHAT HIT/FOUND PERCENT
at_least() {
	[ $((100 * ${3%/*})) -ge $(($4 * ${3#*/})) ] || short="$short
$1: $3 $2 are less than $4%"
}

while read -r file least_lines least_branches; do
	figures report/coverage.info "$file" >found
	read -r lines functions branches <found
	holds stdout "^$file +$lines +[0-9.]+% +$functions +[0-9.]+% +$branches +[0-9.]+%\$"
	page_figures "$file" | diff found - || die "the page for $file has other figures"
	at_least "$file" lines "$lines" "$least_lines"
	at_least "$file" branches "$branches" "$least_branches"
done <<END
arch/x86/events/intel/pt.c   97 88
arch/x86/events/intel/bts.c  97 88
arch/x86/events/amd/ibs.c    97 88
arch/arc/kernel/perf_event.c 97 88
kernel/events/ring_buffer.c  97 77
kernel/events/callchain.c    85 70
kernel/events/core.c         88 75
END
[ -z "$short" ] || die "the suite reaches too little:$short"
