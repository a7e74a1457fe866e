#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: sampling.sh DRYPMU TARBALL MEASURE. IBS and ARC sampling for 3 billion cycles, which is one
# second of a 3 GHz core. The monitors are on.
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

for id in ibs/speed/op arc/speed/cycles; do
	speed_case $id .
	expect 0 run case.json
	median_of_three timed run case.json >figures
	awk -v id=$id '{ printf "%s: %.2f s, %.2f times real time\n", id, $1, 1 / $1 }' figures
done
