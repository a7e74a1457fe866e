#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: branches.sh DRYPMU TARBALL SUBJECT SINGLE-STEP LOOP. A branch stack has the branches that
# the loop takes, in their order, and no others.
set -eu
loop=$(realpath "$5")
. "$(dirname "$0")/record-lib.sh"

# Each pair of neighbours in a stack, the older first. Returns from the kernel have no symbol.
neighbours() {
	decode -F brstacksym
	awk '{ newer = ""
		for (i = 1; i <= NF; i++) {
			gsub(/\+0x0/, "", $i)
			split($i, part, "/")
			if (part[1] == "[unknown]")
				continue
			if (newer)
				print part[1] ">" part[2], newer
			newer = part[1] ">" part[2]
		} }' script | sort -u
}

# shows BRANCHES OPTION...
shows() {
	branches=$1
	shift
	expect 0 record -c 10007 "$@" "$loop"
	echo "$branches" | awk '{ for (i = 1; i <= NF; i++) print $i, $(i % NF + 1) }' | sort >wanted
	neighbours >found
	diff wanted found || die "$*: other branches than $branches"
}

deepest() {
	awk 'NF > most { most = NF } END { print most }' script
}

calls='call>outer ind_call>inner'
returns='inner_ret>resumed outer_ret>called'
all="$calls $returns ind_jump>landing jump>load cond>top"

for row in haswell:16 skylake:32 sapphire-rapids:32 alder-lake:32 zen4:16; do
	shows "$all" --cpu "${row%:*}" -b
	same "${row%:*}: branches in a stack" "$(deepest)" "${row#*:}"
done
perf report --stdio --sort symbol_from,symbol_to >script 2>/dev/null
same "branches in the report" "$(count '%.*\] (ind_call +\[\.\] inner|cond +\[\.\] top)\>')" 2
shows "$all" --cpu zen3 -e cpu/branch-brs/u -b
# These come from the PEBS record, and not from the registers.
shows "$all" --cpu ice-lake -e cycles:upp -b

for cpu in skylake sapphire-rapids zen4; do
	shows "$calls" --cpu $cpu -j any_call,u
	shows "$returns" --cpu $cpu -j any_ret,u
	shows 'call>outer' --cpu $cpu -j call
	shows 'ind_call>inner' --cpu $cpu -jind_call
	shows 'ind_jump>landing' --cpu $cpu -j IND_JMP
	shows 'cond>top' --cpu $cpu --branch-filter cond
done

# Before architectural LBR, the kernel has to decode a branch to learn its type.
expect 0 record -j any,u,save_type -c 10007 "$loop"
decode -F brstack
tr ' ' '\n' <script | awk -F / '/^0x4/ { print $1, $7 }' | sort -u >found
for row in call:CALL ind_jump:IND jump:UNCOND cond:COND ind_call:IND_CALL outer_ret:RET \
	inner_ret:RET; do
	echo "0x$(address_of "${row%:*}" "$loop") ${row#*:}"
done | sort | diff - found || die "the branches have other types"

# A child has its parent's code, which the tracer does not send again.
expect 0 record -j call,u -c 2003 ./subject fork_calls 1000
decode -F pid,brstacksym
same "processes that call leaf" "$(awk '/middle.*\/leaf/ { print $1 }' script | sort -u | wc -l)" 2

# The kernel's branches are the stub's, and perf must not take the host's symbols for them.
expect 0 record -e cycles:k -j any,k -c 101 "$loop"
decode -F brstacksym
between "stacks with branches of the kernel" "$(count '\[unknown\]/\[unknown\]')" 1 1000
same "symbols of the kernel" "$(count '/[a-z_][a-z_0-9.]*\+0x')" 0

for cpu in skylake sapphire-rapids; do
	expect 0 record --cpu $cpu --call-graph lbr -c 1009 ./subject calls 10000
	decode -F ip,sym
	awk -v RS= '{ print $2, $4, $6, $8 }' script | grep '^leaf' | sort -u >found
	same "$cpu: callers of leaf" "$(cat found)" "leaf middle calls main"
done
