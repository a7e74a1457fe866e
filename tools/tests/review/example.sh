#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: example.sh DRYPMU TARBALL. The README's review catches its bug, as the README shows.
set -eu
. "$(dirname "$0")/review-lib.sh"

"$tests/../example-patch" >example.patch
expect 1 review example.patch -o report --only pt/psb/
says stdout 'pt.c:[0-9]+ pt_config: WRMSR IA32_RTIT_STATUS .* forces a PSB'
says stdout 'Changed lines that ran: 1 of 1 '
says stdout 'extra WRMSR IA32_RTIT_STATUS'
[ "$(grep -c '^    before: ' stdout)" = 1 ] || die "one cause is not one entry"

mv report first
expect 1 review example.patch -o report --only pt/psb/ -j 1
diff -r first report || die "a review with the base's results cached differs"

eval "expect 1 $(sed -n '/rerun: /,/[^\\]$/{p;/[^\\]$/q}' report/report.txt | sed 's/.*rerun: drypmu//')"
holds stdout '^0 passed, 1 failed, 0 skipped$'

"$tests/report/check-page.sh" report/index.html >stdout || [ $? = 77 ] || die "the page is flawed"
[ ! -s stdout ] || holds stdout 'saw .*timeline'
