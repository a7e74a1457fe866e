#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: pristine.sh [--release] TARBALL|TREE
# Prints a folder that has the kernel's perf code, or else its release, such as 6.12.50.
set -eu
. "$(dirname "$0")/cache-lib.sh"

wanted=folder
if [ "$1" = --release ]; then
	wanted=release
	shift
fi

parts='Makefile arch/arc/kernel arch/x86/events kernel/events'

# Reading a tarball takes ten seconds, so drypmu's copy is better, if it has a fresh one.
# shellcheck disable=SC2046,SC2086 # lists
extract() {
	base=$(base_folder "$1")
	rm -rf "$folder.new"
	mkdir "$folder.new"
	if [ -n "$(find "$base/tarball" -newermc "$(realpath "$1")" 2>/dev/null)" ]; then
		tar -c -C "$base/src" $parts | tar -x -C "$folder.new"
	else
		set -f
		tar -x -f "$1" -C "$folder.new" --strip-components=1 --wildcards \
			--no-wildcards-match-slash $(printf '*/%s ' $parts)
	fi
	mv "$folder.new" "$folder"
}

folder=$1
if [ ! -d "$1" ]; then
	folder=$XDG_CACHE_HOME/pristine/$(basename "$1")-$(stat -Lc %s-%Y "$1")
	mkdir -p "$XDG_CACHE_HOME/pristine"
	exec 9>"$folder.lock"
	flock 9
	[ -d "$folder" ] || extract "$1"
fi

if [ $wanted = folder ]; then
	echo "$folder"
else
	sed -En 's/^(VERSION|PATCHLEVEL|SUBLEVEL) = //p' "$folder/Makefile" | paste -sd .
fi
