# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced after kernel-lib.sh by the tests that run mishaps.json with edits/mishaps.json.

make_patch mishaps

# mishap NAME: writes NAME.json, which has that one case.
mishap() {
	jq --arg id "pt/mishap/$1" '.cases |= map(select(.id == $id))' "${tests:?}/mishaps.json" \
		>"$1.json"
}

# line_of COMMENT: the number of the line of the patched pt.c that has this comment.
line_of() {
	line_in mishaps.patch "/* $1 */"
}
