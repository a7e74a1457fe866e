#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: make-patch.sh TARBALL|TREE EDITS.json... >PATCH
#
# drypmu holds no kernel code, so tests make their patches from the kernel at hand. EDITS has
# {"edits": [EDIT, ...]}, which apply in order. Each has a "file", and one of:
#
#   "function": NAME, "find": REGEX, "replace": TEXT or [LINE, ...]
#	As sed -E has them. "find" must match exactly one line of the function's definition, or
#	without "function" of the file. "^\\{" is the start of a body.
#   "rename": NAME, "to": NAME		every use in the file
#   "move": FUNCTION, "after": FUNCTION
#   "insert": FILE, "after": FUNCTION	FILE lies beside EDITS
#
# "since": "6.18" keeps an edit to that release and later ones, "before": "7.1.5" to earlier ones.
set -eu

pristine=$("$(dirname "$0")/pristine.sh" "$1")
release=$("$(dirname "$0")/pristine.sh" --release "$1")
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
bar=$(printf '\001')

refuse() {
	printf '%s\n' "$edits: $*" >&2
	exit 1
}

# choose FILE: the edits that follow go to $copy.
choose() {
	file=$1
	copy=$scratch/b/$file
	for side in a b; do
		mkdir -p "$(dirname "$scratch/$side/$file")"
		[ -e "$scratch/$side/$file" ] || cat "$pristine/$file" >"$scratch/$side/$file"
	done
}

# lines_of FUNCTION: sed's address for its definition; for no name, all lines.
lines_of() {
	if [ -n "$1" ]; then
		printf '%s' "/^([a-z_].*[ *])?$1\\(.*[^;]\$/,/^\\}/"
	else
		printf '%s' '1,$'
	fi
}

# require_one FUNCTION REGEX
require_one() {
	matches=$(sed -En "$(lines_of "$1") { \\$bar$2$bar= }" "$copy" | wc -l)
	[ "$matches" = 1 ] ||
		refuse "'$2' matches $matches lines of ${1:+$1() in }$file of $release, not one"
}

# replace FUNCTION FIND REPLACE
replace() {
	require_one "$1" "$2"
	sed -Ei "$(lines_of "$1") s$bar$2$bar$3$bar" "$copy"
}

# rename OLD NEW
rename() {
	grep -qw "$1" "$copy" || refuse "$file of $release has no $1"
	sed -Ei "s/\\b$1\\b/$2/g" "$copy"
}

# insert PATH AFTER
insert() {
	require_one "$2" '^\}'
	{ echo && cat "$1"; } >"$scratch/inserted"
	sed -Ei -e "$(lines_of "$2") { /^\\}/ r $scratch/inserted" -e '}' "$copy"
}

# move FUNCTION AFTER
move() {
	require_one "$1" '^\}'
	sed -En "$(lines_of "$1") p" "$copy" >"$scratch/moved"
	sed -Ei "$(lines_of "$1") d" "$copy"
	insert "$scratch/moved" "$2"
}

for edits; do
	calls=$(jq -r --arg folder "$(dirname "$edits")" --arg release "$release" '
		def numbers: split(".") | map(tonumber) + [0] | .[:3];
		.edits[] |
		select((.since // $release | numbers) <= ($release | numbers)) |
		select(.before == null or (.before | numbers) > ($release | numbers)) |
		@sh "choose \(.file)",
		if .rename then @sh "rename \(.rename) \(.to)"
		elif .move then @sh "move \(.move) \(.after)"
		elif .insert then @sh "insert \($folder + "/" + .insert) \(.after)"
		else @sh "replace \(.function // "") \(.find) \([.replace] | flatten | join("\\n"))"
		end' "$edits")
	eval "$calls"
done

cd "$scratch"
# Without times, the same edits give the same patch, whose build drypmu has in its cache.
diff -ru a b | sed -E '/^diff /d; s/^(--- a|\+\+\+ b)(\/[^\t]*)\t.*/\1\2/' >edits.patch
[ -s edits.patch ] || refuse "the edits change nothing"
cat edits.patch
