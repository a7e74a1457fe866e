#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: scaling.sh DRYPMU TARBALL MEASURE. The time and memory of ten times the work.
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

usual() {
	timed run times-1.json
}

# compare WHAT ID JQ-FILTER: the filter has the factor as $n.
compare() {
	for n in 1 10; do
		speed_case "$2" "$n as \$n | $3"
		expect 0 run case.json
		mv case.json times-$n.json
	done
	median_pair usual timed run times-10.json >figures
	awk -v what="$1" '{
		printf "%s: %.2f s and %.0f MB; ten times: %.2f s and %.0f MB, %.1f times the time\n",
			what, $3, $4 / 1024, $1, $2 / 1024, $1 / $3
	}' figures
}

# shellcheck disable=SC2016 # for jq
{
	compare "5 million traced instructions" pt/speed/cyc-and-mtc \
		'.steps[1].run.instructions = 5e6 * $n'
	compare "3 billion sampled cycles" ibs/speed/op '.steps |= .[:2] | .steps[1].repeat = 3 * $n'
	compare "200 cases" pt/speed/cyc-and-mtc '.steps[0].aux_pages = 16 | del(.steps[0].attr) |
		.steps[1].run.instructions = 2000 | range(200 * $n) as $i | .id += "-\($i)"'
	# The size of a buffer is a power of two, so this is sixteen times.
	compare "a buffer of 1 MiB, then 16" pt/speed/cyc-and-mtc '(if $n > 1 then 16 else 1 end) as $k |
		.steps[0] += {aux_pages: (256 * $k), attr: {aux_watermark: (262144 * $k)}} |
		.steps[1].run.instructions = 2e6 * $n'
}
