#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: review.sh DRYPMU TARBALL MEASURE. A one-patch review, once the base's results are cached.
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

"$tests/../example-patch" >example.patch
expect 1 review example.patch -o report
# A comment of its own, so that no build of it is cached.
sed "/^+\t/s|\$| /* $$ $(date +%s) */|" example.patch >fresh.patch

# shellcheck disable=SC2016 # for the inner shell
"$measure" stdout /bin/sh -c '"$0" review fresh.patch -o report; [ $? = 1 ]' "$drypmu" >figures
cases=$(tr -s ' \n' '  ' <stdout | sed -E 's/.* in [0-9]+ of ([0-9]+) cases.*/\1/')
awk -v cases="$cases" -v cpus="$(nproc)" '{
	printf "review of the example: %d cases in %.1f s on %d CPUs\n", cases, $1, cpus
	printf "peak memory of the largest process, be it gcc, a case or drypmu: %.0f MB\n", $2 * 1024 / 1e6
}' figures
