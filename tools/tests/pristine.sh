#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: pristine.sh [--release] TARBALL|TREE
# Prints a folder that has the kernel's perf code, or else its release, such as 6.12.50.
set -eu

wanted=folder
if [ "$1" = --release ]; then
	wanted=release
	shift
fi

extract() {
	rm -rf "$folder.new"
	mkdir "$folder.new"
	tar -x -f "$1" -C "$folder.new" --strip-components=1 --wildcards --no-wildcards-match-slash \
		'*/Makefile' '*/arch/arc/kernel' '*/arch/x86/events' '*/kernel/events'
	mv "$folder.new" "$folder"
}

folder=$1
if [ ! -d "$1" ]; then
	# Reading a tarball takes ten seconds, so tests share what they took from it.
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
