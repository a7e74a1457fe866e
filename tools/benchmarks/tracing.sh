#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: tracing.sh DRYPMU TARBALL MEASURE DECODE-BLOCKS. Making a PT trace with CYC and MTC, beside
# libipt's block decoder reading it back.
set -eu
decoder=$(realpath "$4")
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

speed_case pt/speed/cyc-and-mtc .
expect 0 run case.json --save-trace out
saved=out/pt/speed/cyc-and-mtc/skylake
decode() {
	# shellcheck disable=SC2046 # addresses
	"$decoder" $saved/trace.pt $saved/code.bin $(jq -r '.code.addresses[]' $saved/trace.json) >blocks
	awk '{ print $2, $1 }' blocks
}
median_of_three timed run case.json >monitored
speed_case pt/speed/cyc-and-mtc '.machine.unmonitored = true'
median_pair decode timed run case.json >alone

paste alone monitored | awk '{
	printf "libipt: %d instructions in %.2f s, %.1f million a second\n", $4, $3, $4 / $3 / 1e6
	printf "workload, model and driver: %.1f million a second, %.2f times that\n", $4 / $1 / 1e6, $3 / $1
	printf "with the monitors, which decode it too: %.1f million a second\n", $4 / $5 / 1e6
}'
