#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: exact.sh DRYPMU TARBALL SUBJECT SINGLE-STEP. perf finds in a trace the very instructions
# that the host's CPU steps through, around signals and faults too.
set -eu
stepper=$(realpath "$4")
. "$(dirname "$0")/record-lib.sh"

main=$(address_of main)
# The libraries lie elsewhere under valgrind, and choose their code by CPUID.
own_code() {
	awk -v main="$main" '$1 == main { begun = 1 } begun && length($1) == length(main) { print $1 }'
}

"$stepper" "$main" ./subject mixture >steps
own_code <steps >stepped
between "instructions stepped" "$(wc -l <stepped)" 300 3000

for options in '' '-e intel_pt/cyc,mtc_period=0,psb_period=0/u' '-e intel_pt/noretcomp/u -m,4' \
	'-e intel_pt/tsc=0/u' '--per-thread' '--cpu broadwell' '--cpu goldmont --seed 7' \
	'--cpu alder-lake'; do
	# shellcheck disable=SC2086 # several words
	expect 0 record $options ./subject mixture
	is_complete
	own_code <script | diff stepped - || die "the trace with '$options' is not what ran"
done
