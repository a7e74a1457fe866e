# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced by the tests that need no kernel, whose first argument is DRYPMU. It leaves them in an
# empty folder.

tests=$(realpath "$0")
tests=${tests%/tools/*}/tools/tests
# shellcheck source=tools/tests/expect-lib.sh
. "$tests/expect-lib.sh"

drypmu=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
# Nothing here may build a kernel.
export DRYPMU_KERNEL="$scratch/no-kernel" XDG_CACHE_HOME="$scratch/cache"
