#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: full-disk.sh DRYPMU. A cache whose disk fills up is not taken for a damaged tarball.
set -eu
. "$(dirname "$0")/usage-lib.sh"

mkdir -p small linux/include

on_small_disk() {
	XDG_CACHE_HOME=$scratch/small bwrap --dev-bind / / --size 1048576 --tmpfs "$scratch/small" "$@"
}

on_small_disk true || skip "bubblewrap cannot mount a small disk here"
head -c 4M /dev/zero >linux/include/large.h
tar -cf linux.tar linux

status=0
on_small_disk "$drypmu" run pt/psb/ --kernel linux.tar 2>stderr || status=$?
cat stderr
[ $status = 125 ]
grep -q 'cannot write in .*/small/drypmu/.*: No space left on device' stderr
