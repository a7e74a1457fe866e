#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: sampling.sh DRYPMU TARBALL MEASURE. Counts and samples for 3 billion cycles, which is one
# second of a 3 GHz core; with branch stacks, for a fiftieth of that. The monitors are on.
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

# time_case ID SECONDS: the case covers so many seconds of the core.
time_case() {
	speed_case "$1" .
	expect 0 run case.json
	median_of_three timed run case.json >figures
	awk -v id="$1" -v real="$2" \
		'{ printf "%s: %.2f s, %.3f times real time\n", id, $1, real / $1 }' figures
}

for id in ibs/speed/op arc/speed/cycles core/speed/counting core/speed/sampling pebs/speed/cycles; do
	time_case $id 1
done
time_case lbr/speed/any 0.02
