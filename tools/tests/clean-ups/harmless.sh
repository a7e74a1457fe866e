#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: harmless.sh DRYPMU TARBALL NAME... With the edits NAME.json of this folder, the whole suite
# gives the verdicts that it gives without them. Only a case that they list under "mends" turns
# from known to pass.
set -eu
. "$(dirname "$0")/clean-up-lib.sh"

verdicts() {
	jq -r '.cases[] | "\(.id) \(.cpu) \(.verdict)"' "$1"
}

run_stock
jq -s '(.[1:] | map(.mends) | add) as $mends | .[0] |
	(.cases[] | select(.verdict == "known" and $mends[.id])).verdict = "pass"' \
	stock.json "$@" >expected.json
verdicts expected.json >stock
expect 0 run --format json --patch clean-ups.patch
verdicts stdout | diff stock - || die "the clean-ups change verdicts"
