#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: first-run.sh DRYPMU TARBALL MEASURE. How long the suite takes with an empty cache.
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

XDG_CACHE_HOME=$scratch/cache
timed run >figures
read -r seconds _ <figures
echo "first run from the tarball: $seconds s on $(nproc) CPUs"
