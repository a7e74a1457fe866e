#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: samples.sh DRYPMU TARBALL SUBJECT. IBS samples fall where the program spends its time.
set -eu
. "$(dirname "$0")/record-lib.sh"

# share FUNCTION, in percent
share() {
	perf report --stdio --sort sym 2>/dev/null | awk -v name="$1" '$NF == name { printf "%d", $1 }'
}

for event in ibs_op// ibs_op/cnt_ctl/ ibs_fetch/rand_en,period=8208/ cycles:p; do
	expect 0 record --cpu zen4 -e $event -c 40016 ./subject profile 500000
	between "$event: share of read_table" "$(share read_table)" 62 82
	between "$event: share of write_table" "$(share write_table)" 16 36
done

expect 0 record -e ibs_fetch// -c 4096 ./subject profile 100000
perf report -D >script
between "decoded fetches" "$(count '^ibs_fetch_ctl:.*MaxCnt +4096 .*L3MissOnly')" 30 300

expect 0 record -e ibs_op// -c 32016 -d ./subject profile 1000000
ran=$(sed -En 's/^drypmu: wrote .*: ([0-9]+) instructions.*/\1/p' stderr)
perf report -D >script
between "decoded ops" "$(count '^ibs_op_ctl:.*MaxCnt +32016 L3MissOnly')" $((ran / 33000)) $((ran / 31000))
# The loops touch nothing but the table of 4096 bytes, each with one instruction.
table=$(address_of table)
objdump -d subject | awk -v operand="0x$table(" '/>:$/ { inside = /_table>/; kind = /<read/ ? 10 : "01" }
	inside && index($0, operand) { sub(/:/, "", $1); print $1, kind }' >instructions
awk '/^IbsOpRip:/ { rip = $2 } /^ibs_op_data:/ { valid = /RipInvalid 0/ } /^ibs_op_data3:/ { kind = $4 $6 }
	/^IbsDCLinAd:/ && valid && sub(/^0000000000/, "", rip) { print rip, kind }' script |
	sort -u | diff instructions - || die "other instructions have loaded or stored"
decode -F ip,sym,addr
awk '/_table$/ && $1 != "0" { print $1 }' script | sort -u >addresses
between "different addresses" "$(wc -l <addresses)" 40 512
while read -r address; do
	between "an offset in the table" $((0x$address - 0x$table)) 0 4095
done <addresses

# At one instruction a cycle and 3 GHz, that is one for every 150,000.
expect 0 record -e ibs_op// -F 20000 ./subject profile 3000000
ran=$(sed -En 's/^drypmu: wrote .*: ([0-9]+) instructions.*/\1/p' stderr)
decode -F ip
between "samples at a frequency" "$(wc -l <script)" $((ran / 200000)) $((ran / 100000))

# The finding counter-stalls-after-throttle. A throttled, rotated or rare event has not stopped.
expect 0 record --cpu zen2 -e cycles -c 10 ./subject profile 1500000
holds stderr 'warning: cycles stopped sampling: a thread ran [0-9]{8} instructions without'
for options in '-e ibs_op// -c 1008' '-e ibs_op//,ibs_op/cnt_ctl/ -c 20000' '-e cycles:k -c 1000' \
	'-e ibs_fetch/l3missonly/ -c 16' '-e ibs_fetch//'; do
	# shellcheck disable=SC2086 # several words
	expect 0 record $options ./subject profile 500000
	! grep 'stopped sampling' stderr || die "$options is said to have stopped"
done
