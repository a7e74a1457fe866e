#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: built-tree.sh DRYPMU TARBALL MESON BUILD-FOLDER. An installation that has been moved runs
# driver cases on a tree that was built in place, and leaves the tree as it was.
set -eu
. "$(dirname "$0")/kernel-lib.sh"

# The tarball's build has all of the tree that kbuild needs.
expect 0 cpus skylake
base=$(base_folder "$DRYPMU_KERNEL")
cp -R "$base/src" linux

"$3" install -C "$4" --no-rebuild --quiet --destdir "$scratch/staged"
mv staged moved
drypmu=$(find "$scratch/moved" -type f -name drypmu)

env -i PATH="$PATH" make -s -C linux ARCH=x86 allnoconfig prepare
[ -f linux/include/generated/bounds.h ] || die "the tree was not built"

describe_tree() {
	find linux -printf '%p %y %m %T@ %l\n' | sort
	find linux -type f -exec cksum {} + | sort
}

describe_tree >before
make_bug_patch pt-mtc-without-capability
# The build of this tree is of no use to other tests.
export XDG_CACHE_HOME="$scratch/cache" DRYPMU_KERNEL="$scratch/not-this-one"
# It starts as the tarball's, so what the tree or the installation lacks or adds is still built anew.
copy=$(base_folder linux)
mkdir -p "$copy"
(cd "$base" && flock lock cp -a src obj build drypmu toolchain "$copy")
expect 0 run pt/psb/first-start pt/overflow/watermark --cpu skylake --kernel linux
holds stdout '^2 passed, 0 failed, 0 skipped$'
diff -r "$base/src" "$copy/src" || die "what the build left in the tree was taken for source"
describe_tree | diff before - || die "the tree has changed"

"$tests/debugging/bisect.sh" "$drypmu" linux pt-mtc-without-capability.patch
"$tests/trees/uncommitted.sh" "$drypmu" linux
