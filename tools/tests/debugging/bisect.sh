#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: bisect.sh DRYPMU TREE BUG-PATCH. `git bisect run drypmu run` finds the commit that breaks a
# case, and skips one that does not compile. TREE becomes a git repository.
set -eu

drypmu=$1
patch=$(realpath "$3")
tree=$(realpath "$2")
. "$(dirname "$0")/../lib.sh"
logs=$scratch/bisect.log
driver=arch/x86/events/intel/pt.c
cd "$tree"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1

commit() {
	git -c user.name=Test -c user.email=test@example.org commit --quiet --all --message "$1"
}

harmless() {
	echo "/* $1 */" >>$driver
	commit "$1"
}

git init --quiet --initial-branch main
git add --force .
commit "Start"
git tag good
harmless "Add a comment"
echo 'this is no C' >>$driver
commit "Break the build"
sed -i '$d' $driver
commit "Mend the build"
git apply "$patch"
commit "Bring in the bug"
bug=$(git rev-parse HEAD)
harmless "Add another comment"

git bisect start HEAD good >"$logs"
git bisect run "$drypmu" run pt/caps/mtc-if-no-mtc --kernel . >>"$logs" 2>&1 || true
git bisect log >>"$logs"
holds "$logs" "^# first bad commit: .$bug"
holds "$logs" '^# skip: .* Break the build$'
holds "$logs" '^# good: .* Mend the build$'
holds "$logs" '^FAIL pt/caps/mtc-if-no-mtc '
