#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: reply.sh WRITE-SAMPLES. git takes all of a report for text, and a shell can run its commands.
set -eu

write_samples=$(realpath "$1")
. "$(dirname "$0")/../lib.sh"

# Nothing of FILE is cut off by scissors, or taken for a patch.
is_all_message() {
	printf 'Subject: Re: a patch\n\n' | cat - "$1" |
		git mailinfo -n --scissors message patch >/dev/null
	cmp -s "$1" message && [ ! -s patch ]
}

"$write_samples"
for report in *.txt; do
	is_all_message "$report" || die "git does not take all of $report for text"
done
for line in '    -- >8 --' '---'; do
	printf '%s\n' before "$line" after >spoilt
	! is_all_message spoilt || die "git overlooks '$line'"
done

sed -n '/^ *rerun: /,/[^\\]$/ { s/^ *rerun: drypmu/printf "<%s>"/; p; }' series.txt >pasted
[ "$(wc -l <pasted)" -gt 1 ] || die "the sample's command fits on one line"
[ "$(sh pasted)" = '<run><pt/caps/mtc-if-no-mtc><--cpu><skylake><--patch><my patches/0001.patch><--log>' ] ||
	die "a shell reads the command as $(sh pasted)"
