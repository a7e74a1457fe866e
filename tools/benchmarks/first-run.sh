#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: first-run.sh DRYPMU TARBALL MEASURE. How long the suite takes with an empty cache.
set -eu
measure=$(realpath "$3")
# shellcheck source=tools/tests/kernel-lib.sh
. "$(dirname "$0")/../tests/kernel-lib.sh"

XDG_CACHE_HOME=$scratch/cache "$measure" stdout "$drypmu" run >figures
read -r seconds _ <figures
echo "first run from the tarball: $seconds s on $(nproc) CPUs"
