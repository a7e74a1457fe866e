#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: helpers.sh DRYPMU TARBALL. The helpers that the shim supplies work, and one that it lacks
# matters only where it is reached.
set -eu
here=$(dirname "$(realpath "$0")")
. "$here/../kernel-lib.sh"

make_patch helpers "$here/helpers/edits.json"

expect 0 run "$here/helpers/cases.json" bts/helpers/supplied arc/helpers/complaints \
	--patch helpers.patch
holds stdout '^2 passed, 0 failed, 0 skipped$'

expect 0 run arc/counting/wrap --log --patch helpers.patch
holds stdout "printk: arc-pct: a probe's error"
holds stdout 'printk: arc-pct: an error, number -33'

expect 125 run "$here/helpers/cases.json" bts/helpers/missing --patch helpers.patch
holds stdout 'try_helpers: the shim lacks the kernel symbol kernel_halt; see docs/adding-a-service\.md'
