#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: samples.sh DRYPMU TARBALL SUBJECT. IBS samples fall where the program spends its time.
set -eu
# shellcheck source=tools/tests/record/record-lib.sh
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
# The loops touch nothing but the table, whose 4096 bytes begin here.
table=$((0x$(address_of table)))
awk '/^IbsOpRip:/ { rip = $2 } /^ibs_op_data3:/ { kind = $4 $6 }
	/^IbsDCLinAd:/ { print rip, kind, $2 }' script >accesses
decode -F ip,sym,addr
grep -E ' (read|write)_table$' script | awk '$1 != 0 { print $(NF - 1), $1, $NF }' >addresses
between "samples with an address" "$(wc -l <addresses)" 50 2000
between "different addresses" "$(cut -d ' ' -f 2 addresses | sort -u | wc -l)" 40 512
while read -r ip address function; do
	between "an address in $function" $((0x$address)) $table $((table + 4095))
	[ "$function" = read_table ] && kind=10 || kind=01
	holds accesses "^0*$ip $kind 0*$address\$"
done <addresses

# At one instruction a cycle and 3 GHz, that is one for every 150,000.
expect 0 record -e ibs_op// -F 20000 ./subject profile 3000000
ran=$(sed -En 's/^drypmu: wrote .*: ([0-9]+) instructions.*/\1/p' stderr)
decode -F ip
between "samples at a frequency" "$(wc -l <script)" $((ran / 200000)) $((ran / 100000))
