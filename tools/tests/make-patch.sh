#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: make-patch.sh TARBALL EDITS.json >PATCH
#
# drypmu holds no kernel code, so tests make their patches from one of Debian's tarballs. EDITS has
#   {"edits": [{"file": PATH, "function": NAME, "find": REGEX, "replace": TEXT or [LINE, ...]}]}
# "find" and "replace" are those of sed -E, and "find" must match exactly one line of the function's
# definition: "^\\{" is the start of its body. Edits apply in order.
set -eu

tarball=$1
edits=$2
folders='arch/arc/kernel arch/x86/events kernel/events'
top=$(basename "$tarball" .tar.xz)
# Reading a tarball takes ten seconds, so tests share what they took from it.
pristine=$XDG_CACHE_HOME/pristine/$top-$(stat -Lc %s-%Y "$tarball")
mkdir -p "$XDG_CACHE_HOME/pristine"
scratch=$(mktemp -d "$pristine.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

extract() {
	for folder in $folders; do
		set -- "$@" "$top/$folder"
	done
	tar -x -I 'xz -T0' -f "$tarball" -C "$scratch" "$@"
	# Another test may have been faster.
	mv -T "$scratch/$top" "$pristine" 2>/dev/null || [ -d "$pristine" ]
}

# edit FILE FUNCTION FIND REPLACE
edit() {
	definition="/^([a-z_].*[ *])?$2\\(.*[^;]\$/,/^\\}/"
	bar=$(printf '\001')
	for side in a b; do
		mkdir -p "$(dirname "$scratch/$side/$1")"
		[ -e "$scratch/$side/$1" ] || cp "$pristine/$1" "$scratch/$side/$1"
	done
	matches=$(sed -En "$definition { \\$bar$3$bar= }" "$scratch/b/$1" | wc -l)
	if [ "$matches" != 1 ]; then
		printf '%s\n' "$edits: '$3' matches $matches lines of $2() in $top/$1, not one" >&2
		exit 1
	fi
	sed -Ei "$definition s$bar$3$bar$4$bar" "$scratch/b/$1"
}

[ -d "$pristine" ] || extract
calls=$(jq -r '.edits[] |
	@sh "edit \(.file) \(.function) \(.find) \([.replace] | flatten | join("\\n"))"' "$edits")
eval "$calls"

cd "$scratch"
# Without times, the same edits give the same patch, whose build drypmu has in its cache.
diff -ru a b | sed -E '/^diff /d; s/^(--- a|\+\+\+ b)(\/[^\t]*)\t.*/\1\2/' >edits.patch
if [ ! -s edits.patch ]; then
	echo "$edits: the edits change nothing" >&2
	exit 1
fi
cat edits.patch
