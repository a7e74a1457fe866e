#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: mutate.sh DRYPMU TARBALL MEASURE. The catch rate on $MUTANTS mutants of each driver (200),
# drawn with $SEED (1).
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

# Builds both bases, and caches the results.
expect 0 mutate bts --count 1 --seed "${SEED:-1}"
timed mutate --count "${MUTANTS:-200}" --seed "${SEED:-1}" >figures
cat stdout
mutants=$(awk '/^[^ ]+: [0-9]+ of [0-9]+ caught/ { sum += $4 } END { print sum }' stdout)
awk -v mutants="$mutants" -v cpus="$(nproc)" '{
	printf "%d mutants in %.0f s on %d CPUs: %.1f s each\n", mutants, $1, cpus, $1 / mutants
}' figures
