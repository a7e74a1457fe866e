#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: precise.sh DRYPMU TARBALL SUBJECT SINGLE-STEP LOOP. PEBS samples fall on the very
# instructions that cause them.
set -eu
loop=$(realpath "$5")
. "$(dirname "$0")/record-lib.sh"

# The different values of a field of `perf script`, on one line.
values() {
	awk "{ print \$$1 }" script | sort -u | paste -s -d ' '
}

# The data addresses in the samples of the instruction at a label.
touched_by() {
	awk -v label="$1" '$3 == label { print $1 }' script | sort -u
}

# A round has 17 instructions, and PEBS records the event after the overflow. So each sample is of
# instruction 1700 n, counting from 1, which is the last but one of its round. Sandy Bridge records
# the next address, from which the kernel decodes its way back.
for cpu in sandy-bridge haswell skylake sapphire-rapids alder-lake; do
	expect 0 record --cpu $cpu -e instructions:upp -c 1699 "$loop"
	decode -F ip,sym
	same "$cpu: sampled instructions" "$(values 2) $(wc -l <script)" "count 200"
done
expect 0 record -e cpu/event=0xc4,umask=0/upp -c 996 "$loop"
decode -F ip,sym
same "sampled branches" "$(values 2)" "call cond ind_call ind_jump inner_ret jump outer_ret untaken"
perf report --header-only >script
same "capabilities in the header" "$(count '^# cpu pmu capabilities: branches=32, max_precise=3')" 1

expect 0 record -e cpu/mem-loads/upp -d -W -c 199 "$loop"
decode -F addr,ip,sym
same "sampled loads" "$(values 3)" "inner_ret load outer_ret"
same "what load reads" "$(touched_by load)" "$(address_of source "$loop")"
expect 0 record --cpu sapphire-rapids -e cpu/mem-stores/upp -d -c 199 "$loop"
decode -F addr,ip,sym
same "sampled stores" "$(values 3)" "call ind_call store"
same "what store writes" "$(touched_by store)" "$(address_of sink "$loop")"

# The term overrides that of mem-loads, although it comes first.
expect 0 record -e cpu/ldlat=100,mem-loads/upp -W -c 19 "$loop"
decode -F weight
between "the least latency" "$(sort -n script | awk '{ print $1; exit }')" 101 400

# PEBS keeps the records of all 4 million instructions until the program exits.
expect 0 record --cpu ice-lake -e cycles:upp -c 4001 ./subject profile 100000
! grep 'stopped sampling' stderr || die "buffered samples are taken for a stall"

# This counter overflows again before the handler has unmasked its interrupt.
expect 0 record -e cycles -c 1 "$loop"
holds stderr 'throttled sampling'
