#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: sweeps.sh DRYPMU TARBALL MEASURE. The speed of all the suite's sweeps, once built.
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

# shellcheck disable=SC2046 # an id is one word
set -- $(find "$tests/../../vectors" -name '*.json' -exec jq -r '.cases[]? |
	select(any(.steps | .. | objects; has("sweep"))) | .id' {} +)
expect 0 run "$1"

timed run "$@" --format json >figures
awk -v cases="$(jq '.cases | length' stdout)" -v points="$(jq '[.cases[].points] | add' stdout)" \
	-v cpus="$(nproc)" '{
	printf "sweeps: %d points of %d cases in %.1f s on %d CPUs, %.0f a second\n",
		points, cases, $1, cpus, points / $1
}' figures
