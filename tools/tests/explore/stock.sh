#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: stock.sh DRYPMU TARBALL. A short search finds only known bugs in a stock kernel, and the
# seed alone decides what it does.
set -eu
. "$(dirname "$0")/../kernel-lib.sh"

edges() {
	sed -n 's/^[0-9]* cases, \([0-9]*\) edges.*/\1/p' stdout
}

expect 0 explore --count 200 -j1 -o out
holds stdout '^200 cases, [0-9]{4,} edges: 0 new, [1-9][0-9]* known, 0 errors$'
holds stdout '^ +[0-9]+  rdpmc-offset-lacks-sign$'
cp stdout first
many=$(edges)

expect 0 explore --count 200 -j3 -o out
diff first stdout || die "the number of jobs changes the search"

expect 0 explore arc --count 10 -o out
few=$(edges)
[ "$few" -lt "$many" ] || die "ten cases on ARC take $few edges"
expect 0 explore arc --count 10 --seed 2 -o out
[ "$(edges)" != "$few" ] || die "the seed changes nothing"
