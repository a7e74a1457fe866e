#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: checkpoints.sh DRYPMU TARBALL. Restoring memory gives the report that forking gives.
set -eu
. "$(dirname "$0")/kernel-lib.sh"

# page_faults: of the children that this shell has waited for
page_faults() {
	cut -d ' ' -f 11 /proc/$$/stat
}

run_stock
start=$(page_faults)
expect 0 run --format json -j 2
restored=$(($(page_faults) - start))
DRYPMU_FORK=1 expect 0 run --format json -j 2
forked=$(($(page_faults) - start - restored))
cmp stock.json stdout || die "the reports differ"
[ "$forked" -gt $((2 * restored)) ] || die "with $forked page faults, nothing seems to have forked"
