#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: install.sh MESON BUILD-FOLDER. An installation works after a move, from its own files.
set -eu

build=$(realpath "$2")
. "$(dirname "$0")/lib.sh"
"$1" install -C "$build" --no-rebuild --quiet --destdir "$scratch/staged"
mv staged "moved élsewhere"
ln -s "$(find "$scratch" -type f -name drypmu)" drypmu

cat >case.json <<-EOF
	{ "format": 1, "cases": [ { "id": "pt/mine/read", "about": "A test.",
	  "steps": [ {"rdmsr": "IA32_RTIT_CTL"} ] } ] }
EOF
./drypmu run case.json --cpu skylake | grep -x "1 passed, 0 failed, 0 skipped"
./drypmu regen --help | grep "drypmu regen"

# The checkout still has this profile.
find "$scratch" -name haswell.json -delete
./drypmu cpus >profiles
grep "^skylake " profiles
! grep "^haswell " profiles || die "the installation read the checkout's profiles"
