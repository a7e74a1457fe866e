#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: mutate-bugs.sh DRYPMU TARBALL MEASURE. What catches each bug of vectors/bugs/.
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

# Builds the base, and caches its results.
expect 0 mutate --bugs pt-mtc-without-capability
# shellcheck disable=SC2016 # for the inner shell
"$measure" stdout /bin/sh -c '"$0" mutate --bugs; [ $? -le 1 ]' "$drypmu" >figures
cat stdout
awk -v cpus="$(nproc)" '{ printf "%.0f s on %d CPUs\n", $1, cpus }' figures
