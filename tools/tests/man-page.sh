#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: man-page.sh DRYPMU PAGE. It renders without a warning, and has every command and option.
set -eu

drypmu=$(realpath "$1") page=$(realpath "$2")
. "$(dirname "$0")/lib.sh"

text=$(LC_ALL=C MANWIDTH=200 man --warnings -l "$page" 2>&1)
if echo "$text" | grep -E 'warning:|@[A-Z]+@'; then
	die "the page is damaged"
fi
commands=$("$drypmu" --help | sed -n 's/^  \([a-z]*\)   *[A-Z].*/\1/p')
[ "$(echo "$commands" | wc -l)" -ge 10 ] || die "--help lists only: $commands"
for command in $commands; do
	section=$(echo "$text" | awk -v name="$command" '/^   drypmu / { on = $2 == name } on')
	[ -n "$section" ] || die "no section for $command"
	for option in $("$drypmu" "$command" --help | grep -oE -- '--[a-z-]+' | grep -vx -- --help); do
		echo "$section" | grep -q -- "$option" || die "$command lacks $option"
	done
done
