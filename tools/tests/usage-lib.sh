# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced by the tests that need no kernel, whose first argument is DRYPMU. It leaves them in an
# empty folder.

tests=$(realpath "$0")
tests=${tests%/tools/*}/tools/tests
drypmu=$(realpath "$1")
. "$tests/lib.sh"
# Nothing here may build a kernel.
export DRYPMU_KERNEL="$scratch/no-kernel" XDG_CACHE_HOME="$scratch/cache"
