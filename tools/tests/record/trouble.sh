#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: trouble.sh DRYPMU TARBALL SUBJECT. What cannot be recorded is named, and nothing is lost.
set -eu
. "$(dirname "$0")/record-lib.sh"

# refused REGEX OPTION...
refused() {
	subcommand=record
	refuses "$@" touch ran
	if [ -e ran ] || [ -n "$(find . -name 'perf.data*')" ]; then
		die "a refused recording has left files"
	fi
}

refused 'mtc_period=2 is refused; skylake allows mtc_period=0, 3, 6, 9$' -e intel_pt/cyc,mtc_period=2/u
refused 'psb_period=99 is refused; skylake allows psb_period=0 to 5$' -e intel_pt/psb_period=99/
refused 'cyc=1 is refused; broadwell allows cyc=0$' --cpu broadwell -e intel_pt/cyc/u
refused 'there is no term cyk; on skylake, intel_pt has branch, cyc, ' -e intel_pt/cyk/u
refused 'zen2 has no PMU intel_pt; it has .*ibs_op' --cpu zen2
refused 'the modifier k is refused' -e intel_pt//k
refused 'the modifier u is refused' -e ibs_op//u
refused 'a frequency of 999999 is refused; the most that zen4 allows is 100000$' -e ibs_op// -F999999
refused 'only one trace' -e intel_pt//,intel_bts//
refused 'no group inside' -e '{intel_pt//,{cycles}}'
refused 'needs a group that intel_pt leads' --aux-sample
refused '--snapshot needs an intel_pt' -e ibs_op// -S
refused 'unknown branch filter "calls"; there are u, k, ' -j any,calls
refused 'either --branch-any' -b -j cond
refused 'takes only lbr' --call-graph dwarf
refused 'a branch stack needs an event that samples' -e intel_pt//u -b
refused 'on zen3 this event can have no branch stack; only cpu/branch-brs/' --cpu zen3 -b
refused 'filter cond is refused; zen3 allows u, k, hv, any$' --cpu zen3 -e cpu/branch-brs/ -c99 -jcond
refused 'do not go together: any, stack$' -j any,stack
refused 'zen4 keep no call stack' --cpu zen4 --call-graph lbr
refused 'ppp is refused; on penryn, this event takes at most pp$' --cpu penryn -e instructions:ppp
refused 'needs the group .cpu/mem-loads-aux/,' --cpu sapphire-rapids -e cpu/mem-loads/p -d
refused 'umask=999 is refused; skylake allows umask=0 to 255$' -e cpu/event=0xc0,umask=999/p
refused 'cpu_atom has only CPUs 2-3' --cpu alder-lake -e cpu_atom/instructions/
refused 'takes a size from 1 to 65536K' -m,1G
refused 'has no function nowhere' --filter 'filter nowhere @ subject'
refused 'a filter is' --filter 'trace main'
refused 'on broadwell, intel_pt allows 0 ranges' --cpu broadwell --filter 'filter main @ subject'
refused 'ARC core' --cpu "$("$drypmu" cpus | awk '/^arc/ { print $1; exit }')"
refused 'cannot write absent/x' -o absent/x
expect 127 record ./absent
expect 126 record ./stdout

# The start of a 32-bit ELF header.
printf '\177ELF\1\1\1\0\0\0\0\0\0\0\0\0\2\0\3\0' >old
chmod +x old
expect 2 record ./old
holds stderr 'cannot trace .*old, which is a 32-bit program'
expect 125 record ./subject exec ./old
holds stderr 'cannot trace ./old, which is a 32-bit program'
expect 125 record ./subject avx512
holds stderr 'cannot trace an AVX-512 instruction at 0x40'
decode_calls
same "calls before AVX-512" "$(count ' middle$')" 1

# shellcheck disable=SC2016 # for the inner shell
echo in | "$drypmu" record -q sh -c 'read -r line; echo "$line out"; echo err >&2; exit 7' \
	>stdout 2>stderr && status=0 || status=$?
same "the program's status and streams" "$status $(cat stdout) $(cat stderr)" "7 in out err"
# shellcheck disable=SC2016
expect 139 record sh -c 'kill -SEGV $$'
is_complete
# shellcheck disable=SC2016
expect 137 record sh -c '(kill -KILL $$); sleep 9'
holds stderr 'warning: the recording lacks the end of'

for signal in INT:130 TERM:143; do
	mkfifo started
	"$drypmu" record ./subject forever 25 >started 2>stderr &
	read -r _ <started
	rm started
	kill -s "${signal%:*}" $!
	wait $! && status=0 || status=$?
	same "the status after SIG${signal%:*}" $status "${signal#*:}"
	decode_calls
	same "calls before SIG${signal%:*}" "$(count ' middle$')" 25
done

# Each process holds the pipe, so it ends only when all have. One has left the process group.
mkfifo started
before=$(ls)
"$drypmu" record sh -c 'setsid ./subject forever & ./subject forever; :' >started 2>stderr &
{
	read -r _ && read -r _
	kill -s KILL $!
	timeout 60 cat || die "the program outlives drypmu"
} <started
same "files after SIGKILL" "$(ls)" "$before"
# What outlives a recording that has ended is left to run.
expect 0 record sh -c 'echo alive >started &'
sleep 0.3
same "a background process" "$(timeout 60 cat started)" alive

timeout -k 1 60 env --ignore-signal=CHLD "$drypmu" record -q sh -c 'exit 7' <&- >&- 2>&- &&
	status=0 || status=$?
same "the status without SIGCHLD and standard streams" $status 7

cp perf.data previous
expect 125 record -o /dev/full ./subject calls
holds stderr 'cannot write the recording: No space left'
# The limit stands in for a disk that fills. The program's work is not lost with the recording.
(
	ulimit -f 1000
	expect 125 record -e intel_bts// sh -c './subject calls 100000; touch finished'
)
holds stderr 'cannot write the recording: File too large'
[ -e finished ] || die "the program did not run to its end"
cmp perf.data previous
same "files" "$(echo perf.data*)" "perf.data perf.data.old"
expect 0 record ./subject calls
cmp perf.data.old previous
