#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: gdb.sh DRYPMU TARBALL. --gdb stops where a case fails, in the driver's frame.
set -eu
. "$(dirname "$0")/../kernel-lib.sh"
. "$tests/mishap-lib.sh"

printf '%s\n' 'info frame' 'print event->attr.config1' bt >commands

# stops_at MISHAP STATUS COMMENT [OPTION]...
stops_at() {
	name=$1 status_of_run=$2 comment=$3
	shift 3
	mishap "$name"
	expect "$status_of_run" run "$name.json" --gdb --patch mishaps.patch "$@" <commands
	holds stdout "rip = 0x[0-9a-f]+ in pt_event_init \\(.*/pt\\.c:$(line_of "$comment")\\)"
	holds stdout "^$(line_of "$comment")[[:space:]].*/\\* $comment \\*/"
	holds stdout '^#[0-9]+ .* perf_try_init_event .*kernel/events/core\.c:[0-9]+$'
}
stops_at crash 1 'the crash'
holds stdout '[$]1 = 1$'
stops_at warning 1 'the warning'
stops_at unjudged 125 'giving up'
stops_at overrun 1 'the overrun' --sanitize
stops_at gp 1 'the bad write'
holds stdout '^1 passed, 1 failed'
holds stdout '^pt/mishap/gp \[skylake\] runs again'

printf '%s\n' 'break pt_event_start' continue >commands
expect 0 run pt/psb/first-start --cpu skylake --gdb <commands
holds stdout 'does not fail, so gdb stops at its start'
holds stdout 'Breakpoint [0-9.]+, pt_event_start '

expect 2 run pt/psb --gdb
holds stderr 'takes one case'

# On a terminal, Ctrl-C interrupts what gdb is doing, and does not end the run.
await() {
	until grep -q "$1" typescript; do
		[ $((tries += 1)) -lt 1200 ] || exit 1
		sleep 0.1
	done
}
: >typescript
tries=0
# shellcheck disable=SC2016 # for the shell that script starts
{
	await '(gdb) '
	printf 'print 1\003'
	await Quit
	printf 'print 6 * 7\n'
	await '= 42'
	printf 'kill\ny\nquit\n'
	await 'status 1'
} | TERM=dumb DRYPMU=$drypmu SHELL=/bin/sh script --quiet --flush --command \
	'"$DRYPMU" run crash.json --gdb --patch mishaps.patch; echo "status $?"' typescript >stdout
holds typescript '= 42'
holds typescript '^status 1'
