#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: calls.sh DRYPMU TARBALL SUBJECT. perf shows the calls and returns of each thread and process.
set -eu
. "$(dirname "$0")/record-lib.sh"

expect 0 record -e intel_pt/cyc,mtc_period=3/u -- ./subject calls 50
decode --call-trace --ns
same "calls of leaf" "$(count '	 +leaf *$')" 150
awk '/middle *$/ { sub(/.*\./, "", $4); print $4 + 0 }' script >nanoseconds
sort -cn nanoseconds || die "time runs backward"
between "different times of middle" "$(uniq nanoseconds | wc -l)" 35 50
# 49 rounds of 15 to 30 instructions, at four in a nanosecond.
between "nanoseconds" $(($(tail -n 1 nanoseconds) - $(head -n 1 nanoseconds))) 183 368
decode --call-ret-trace
same "returns from middle" "$(count ' return .* middle *$')" 50

expect 0 record -e intel_bts//u -- ./subject calls 50
decode --call-trace
same "calls of leaf" "$(count '	 +leaf *$')" 150
decode --call-ret-trace
same "returns from middle" "$(count ' return .* middle *$')" 50

# Another program, whose code lies where the subject's did.
cp subject second
printf '#!/bin/sh\n./second calls 7 | cat\n' >shell-script
chmod +x shell-script

for event in intel_pt//u intel_bts//u; do
	# A small area wraps, and is drained, many times.
	expect 0 record -e $event -m,16 ./subject calls 20000
	decode_calls
	same "$event: calls of leaf" "$(count '^subject leaf$')" 60000

	for mode in threads processes; do
		expect 0 record -e $event ./subject $mode
		decode_calls
		for n in 1 2 3; do
			same "$event: calls by w$n of $mode" "$(count "^w$n middle\$")" "${n}000"
		done
		same "$event: all calls of middle" "$(count ' middle$')" 6000
	done

	for mode in exec thread_exec; do
		expect 0 record -e $event ./subject $mode ./shell-script
		decode_calls
		same "$event: calls before $mode" "$(count '^subject middle$')" 1
		same "$event: calls after $mode" "$(count '^second middle$')" 7
	done
	[ $event = intel_bts//u ] || is_complete
done

# perf puts a trace without timestamps down to the first thread, as it does on hardware.
for mode in threads processes; do
	expect 0 record -e intel_pt/tsc=0/u ./subject $mode
	holds stderr 'warning: .* perf will show all threads as the first'
	is_complete
	decode_calls
	same "calls of middle by $mode without timestamps" "$(count '^subject middle$')" 6000
done
expect 0 record -e intel_pt/tsc=0/u ./shell-script
holds stderr 'warning: .* perf will misread the programs that other processes execute'

# Where perf cannot read generated code, it loses the calls from there too.
expect 0 record ./subject jit
holds stderr "^drypmu: wrote $PWD/perf.data.jit-"
is_complete
expect 0 record -e intel_pt/tsc=0/u ./subject jit
holds stderr 'warning: .* perf will misread code that the program has rewritten'
decode_calls -i perf.data.old
same "calls from generated code" "$(count ' middle$')" 20

expect 0 record ./subject alarms
signals=$(cat stdout)
is_complete
decode_calls
same "calls by the signal handler" "$(count '^subject leaf$')" "$signals"
