#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: skip.sh DRYPMU TARBALL, of a kernel without AUX pause. Skips alone are no success.
set -eu
. "$(dirname "$0")/kernel-lib.sh"

expect 125 run pt/lifecycle/start-paused --cpu skylake
holds stdout 'this kernel has no aux_pause'
holds stdout '^0 passed, 0 failed, 1 skipped$'
expect 0 run pt/lifecycle/start-paused pt/psb/first-start --cpu skylake
holds stdout '^1 passed, 0 failed, 1 skipped$'
