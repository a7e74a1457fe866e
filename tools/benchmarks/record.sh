#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: record.sh DRYPMU TARBALL MEASURE. Recording gzip beside perf decoding it, and the memory
# that ten times as much takes.
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

xz -dc "$DRYPMU_KERNEL" | head -c 3100000 >short
for _ in 1 2 3 4 5 6 7 8 9 10; do
	cat short
done >long
expect 0 record true

for input in short long; do
	timed record -o $input.data gzip -kf $input >recorded 2>stderr
	cat stderr
	awk '{ printf "recording: %.2f s; the largest process peaks at %.0f MB\n", $1, $2 / 1024 }' recorded
	[ $input = short ] || continue
	"$measure" stdout perf script -i short.data --itrace=e >decoded
	[ ! -s stdout ] || die "perf cannot decode the trace"
	paste recorded decoded | awk '{ printf "decoding: %.2f s; recording takes %.2f of that\n", $3, $1 / $3 }'
done
