#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: line-status.sh PRINT-LINE-STATUS. Each line of the files in line-status/ starts with what a review should
# say of it: R it ran, N it did not, X it is not compiled, T it is in a table that is in use, F it
# frames code that ran, . it is no code. sample.c is compiled twice, as ARC's driver is.
set -eu

here=$(dirname "$(realpath "$0")")
print_status=$(realpath "$1")
. "$(dirname "$0")/../lib.sh"
unset CC

mkdir src build
for marked in "$here"/line-status/*.txt; do
	cut -c 3- "$marked" >"src/$(basename "$marked" .txt)"
done
for variant in first second; do
	sh "$here/../../../driver/modes/counting-cc" gcc -O1 -g -ftrivial-auto-var-init=pattern \
		--coverage "-DVARIANT_$variant" "-Dentry=$variant" \
		-c src/sample.c -o "build/sample.c.$variant.o"
done
gcc -c src/unmeasured.c
gcc --coverage unmeasured.o build/*.o -o runner

status=0
for marked in "$here"/line-status/*.txt; do
	name=$(basename "$marked" .txt)
	"$print_status" "$scratch" "$name" "$(wc -l <"$marked")" >found
	paste -d ' ' found "src/$name" | sed 's/ $//' | diff -u "$marked" - || status=1
done
exit $status
