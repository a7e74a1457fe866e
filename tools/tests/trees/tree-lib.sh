# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced in place of kernel-lib.sh by tests whose edits go beyond perf's own C files.

. "$(dirname "$(realpath "$0")")/../kernel-lib.sh"

expect 0 cpus skylake
stock=$(base_folder "$DRYPMU_KERNEL")/src

# edit FILE SED-SCRIPT: changes the copy in b/, which must come out different.
edit() {
	for side in a b; do
		mkdir -p "$side/$(dirname "$1")"
		[ -e "$side/$1" ] || cp "$stock/$1" "$side/$1"
	done
	sed -E "$2" "b/$1" >edited
	! cmp -s edited "b/$1" || die "'$2' does not change $1"
	mv edited "b/$1"
}

# save_patch NAME: makes NAME.patch from the edits so far. The next one applies on top of it.
save_patch() {
	git diff --no-index --no-prefix --no-renames a b >"$1.patch" || true
	rm -r a
	cp -R b a
}

start_afresh() {
	rm -r a b
}
