#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: make-page.sh DRYPMU TEMPLATE. Prints the man page, with each command's --help in the place
# of @COMMANDS@, so that the two cannot differ.
set -eu

drypmu=$1
export LC_ALL=C

# shellcheck disable=SC2016 # the backquotes are those of the text
describe() {
	"$drypmu" "$1" --help | sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e 's/`\([^`]*\)`/\\fB\1\\fP/g' \
		-e 's/\[OPTION?\]/[OPTION].../' | awk '
		/^(Usage|Help Options|Application Options):$/ || /\\-\\-help  / { next }
		/^  drypmu / && !named++ { sub(/^ +/, ""); print ".SS \"" $0 "\""; next }
		/^  \\-/ {
			sub(/^ +/, "")
			match($0, /   */)
			print ".TP\n\\fB" substr($0, 1, RSTART - 1) "\\fP\n" substr($0, RSTART + RLENGTH)
			listing = 1
			next
		}
		/^$/ { gap = 1; next }
		gap || listing { print ".PP"; gap = listing = 0 }
		/^ / { print ".br" }
		{ print "\\&" $0 }'
}

sed -e "s/@VERSION@/$("$drypmu" --version)/" -e '/^@COMMANDS@$/,$d' "$2"
for command in $("$drypmu" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
	describe "$command"
done
sed '1,/^@COMMANDS@$/d' "$2"
