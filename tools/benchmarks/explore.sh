#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: explore.sh DRYPMU TARBALL MEASURE. The speed and memory of a search of $DURATION seconds (60).
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

expect 0 explore --count 1 -o out
# A new failure does not spoil the figures.
"$measure" stdout sh -c '"$@" || [ $? = 1 ]' sh "$drypmu" explore --time "${DURATION:-60}" -o out \
	>figures
tail -n 1 stdout
awk -v cases="$(tail -n 1 stdout | cut -d ' ' -f 1)" -v cpus="$(nproc)" '{
	printf "explore: %.0f cases a second on %d CPUs; the largest process peaks at %.0f MB\n",
		cases / $1, cpus, $2 / 1024
}' figures
