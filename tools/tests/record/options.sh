#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: options.sh DRYPMU TARBALL SUBJECT. Filters, snapshots and samples of a trace.
set -eu
. "$(dirname "$0")/record-lib.sh"

functions() {
	decode --itrace=i1ie -F ip,sym
	awk '{ print $2 }' script | sort -u | paste -s -d ' '
}

expect 0 record --filter 'filter middle @ ./subject' ./subject calls 40
same "functions in the filter" "$(functions)" middle
same "entries of middle" "$(count "^ *$(address_of middle) ")" 40
expect 0 record --filter 'filter leaf, filter calls' ./subject calls
same "functions in two filters" "$(functions)" "calls leaf"
expect 0 record --filter 'filter leaf / middle' ./subject threads
same "functions in a range" "$(functions)" "leaf middle"
same "entries of middle" "$(count "^ *$(address_of middle) ")" 6000
expect 0 record --filter 'filter * @ subject' ./subject calls
decode --itrace=i1ie -F ip,dso
same "files in the filter" "$(awk '{ print $2 }' script | sort -u)" "($PWD/subject)"

for event in intel_pt/psb_period=0/u intel_bts//u; do
	expect 0 record -e $event -Se -m,8 ./subject calls 100000
	decode_calls
	between "$event: calls in the last snapshot" "$(count ' middle$')" 50 99000
	same "$event: the start in the last snapshot" "$(count ' _dl_start$')" 0
	same "$event: the end in the last snapshot" "$(count ' _exit$')" 1

	expect 0 record -e $event -S ./subject snapshot 30
	decode_calls
	same "$event: calls before SIGUSR2" "$(count ' middle$')" 30
	same "$event: calls after it" "$(count ' read_table$')" 0
done
expect 0 record -Se3K ./subject calls 100000
holds stderr ', 3072 bytes of trace$'
expect 0 record -S ./subject calls
holds stderr 'warning: no snapshot was taken'

expect 0 record -e '{intel_pt//,branches}:u' -c 100000 --aux-sample=8K ./subject calls 100000
# A round has 9 branches, or 12 if the loop in middle() stays one.
decode --no-itrace -F event
between "samples" "$(count branches)" 9 12
decode --call-trace
between "calls in the samples" "$(count ' middle *$')" 5000 90000

expect 0 record --per-thread ./subject threads
holds stderr 'warning: only the first thread is recorded'
decode_calls
same "calls by other threads" "$(count ' middle$')" 0
same "calls by the first" "$(count ' threads$')" 1
