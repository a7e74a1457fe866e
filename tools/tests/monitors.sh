#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: monitors.sh DRYPMU TARBALL [UNIT]. Every check of every monitor can fail, and only for its
# fault. A UNIT has a saboteur and faults of its own, in files whose names start with "UNIT-".
set -eu
. "$(dirname "$0")/kernel-lib.sh"

saboteur=${3:+$3-}saboteur
faults=$tests/${3:+$3-}faults

make_patch "$saboteur"
grep -v '^#' "$faults.expected" >expected
count=$(wc -l <expected)

# A fault at boot has no event to switch it on, and goes by a capability.
sed 's/"sig_data": [0-9]*/"sig_data": 0/; s/"bts.ds_cpl": 0/"bts.ds_cpl": 1/
	s/"arc.conditions": [0-9]*/"arc.conditions": 100/
	s/"physical_bits": 4[13]/"physical_bits": 42/
	s/"base_model": [0-9]*/"base_model": 0/' "$faults.json" >harmless.json
expect 0 run harmless.json --patch "$saboteur.patch"
# A known finding has had to show on the base too, so it is no fault of the saboteur's.
known=$(sed -En 's/^([0-9]+) known, 0 errors$/\1/p' stdout)
holds stdout "^$((count - ${known:-0})) passed, 0 failed, 0 skipped\$"

if grep -q '^pt/unjudged/' expected; then
	jq '.cases |= map(select(.id | startswith("pt/unjudged/")))' "$faults.json" >unjudged.json
	expect 125 run unjudged.json --patch "$saboteur.patch"
	holds stdout '^0 known, 2 errors$'
fi

# One at a time, so that the cases after a crash or a hang show that the run goes on.
expect 1 run "$faults.json" --patch "$saboteur.patch" --format json -j 1
wrong=
while read -r id rule function text; do
	jq -r --arg id "$id" '.cases[] | select(.id == $id) | .message' stdout |
		sed '/^    from /d' >message
	case $id in
	pt/unjudged/*) heading=ERROR ;;
	*/known/*) heading=KNOWN ;; # the stock kernel has this fault too
	*) heading=FAIL ;;
	esac
	if [ "$function" = later ]; then
		sed -En "1p; \\|^  .*: $text|,\$p" message >later
		mv later message
		function=-
	fi
	[ "$function" != - ] || function='[^:]*'
	if ! { sed -n 1p message | grep -q "^$heading $id " &&
		sed -n 2p message | grep -qE "^  .*:[0-9]+ ?$function: $text" &&
		{ [ "$rule" = - ] || sed -n 3p message | grep -q "^  $rule "; }; }; then
		printf '%s\n' "$id should be a $heading by $rule in $function: $text" >&2
		cat message >&2
		wrong=yes
	fi
done <expected
[ -z "$wrong" ]
