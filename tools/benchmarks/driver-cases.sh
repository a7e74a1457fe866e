#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: driver-cases.sh DRYPMU TARBALL MEASURE. The speed and memory of driver cases, once built.
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

# shellcheck disable=SC2046 # an id is one word
set -- $(find "$tests/../../vectors" -name '*.json' -exec jq -r '.cases[]? |
	select(any(.steps | .. | objects; has("open") or has("probe") or has("sysfs"))) | .id' {} +)
expect 0 run "$1"

timed run "$@" --all-cpus --format json >figures
awk -v cases="$(jq '.cases | length' stdout)" -v cpus="$(nproc)" '{
	printf "driver cases: %d in %.1f s on %d CPUs, %.0f a second\n", cases, $1, cpus, cases / $1
	printf "peak memory of the largest process, be it a case or drypmu: %.1f MB\n", $2 * 1024 / 1e6
}' figures
