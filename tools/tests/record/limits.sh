#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: limits.sh DRYPMU TARBALL SUBJECT. Large programs are recorded, and where valgrind cannot
# follow, the program does not get the blame.
set -eu
. "$(dirname "$0")/record-lib.sh"

# The second is more than the shim's heap would hold, if a thread kept its creator from being freed.
for threads in 'crowd 600' 'chain 4000'; do
	# shellcheck disable=SC2086 # two words
	expect 0 record ./subject $threads
	decode_calls
	same "calls by a $threads" "$(count ' leaf$')" "${threads#* }"
done

expect 101 record sh -c 'exit 101'
expect 125 record ./subject failed_exec
holds stderr 'cannot trace process [0-9]+, as valgrind has failed: execve.*errno 7 EXEC FAILED'
decode_calls
same "calls before the failure" "$(count ' middle$')" 1
expect 125 record sh -c './subject failed_exec; exit 3'
holds stderr 'as valgrind has failed: execve'
# Here valgrind fails before the tracer has started.
echo '#!/absent' >orphan
chmod +x orphan
for command in './orphan; exit 3' 'exec ./orphan'; do
	expect 125 record sh -c "$command"
	holds stderr 'cannot trace process [0-9]+ to its end'
done

expect 0 record ./subject demands
holds stderr 'warning: valgrind has refused the program system call 999,'
holds stderr 'warning: valgrind has refused the program a mapping of 1024 GB'
holds stderr 'warning: valgrind has refused the program a new limit on open files'
holds stderr 'warning: the code of .*/subject is writable'

# shellcheck disable=SC3045 # dash and bash have these
{
	[ "$(ulimit -Hs)" = unlimited ] || skip "the stack has a hard limit"
	ulimit -Ss 8192
	(
		ulimit -Sc "$(ulimit -Hc)"
		expect 139 record ./subject deep 9
		[ "$(ulimit -c)" = 0 ] || [ -n "$(find . -name 'vgcore.*')" ] ||
			die "no core dump here"
	)
	ulimit -Sc 0
	expect 0 record ./subject deep 100 raise
	expect 0 record sh -c 'ulimit -Ss 40000; ./subject deep 32'
	ulimit -Ss unlimited
}
expect 0 record ./subject deep 500
is_complete
expect 125 record ./subject deep 5000
holds stderr 'cannot trace a stack of more than 4 GB'
