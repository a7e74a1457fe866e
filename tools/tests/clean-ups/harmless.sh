#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: harmless.sh DRYPMU TARBALL NAME... With the edits NAME.json of this folder, the whole suite
# gives the verdicts that it gives without them.
set -eu
. "$(dirname "$0")/clean-up-lib.sh"

verdicts() {
	jq -r '.cases[] | "\(.id) \(.cpu) \(.verdict)"' "$1"
}

run_stock
verdicts stock.json >stock
expect 0 run --format json --patch clean-ups.patch
verdicts stdout | diff stock - || die "the clean-ups change verdicts"
