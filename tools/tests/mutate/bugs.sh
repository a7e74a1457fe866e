#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: bugs.sh DRYPMU TARBALL. `drypmu mutate --bugs` tells a catch from all that is none.
set -eu
. "$(dirname "$0")/../kernel-lib.sh"

# says HEADING-REGEX NEXT-LINE-REGEX
says() {
	grep -E -A 1 "^$1" stdout | grep -qE "^  $2" || die "no '$1' with '$2'"
}

expect 0 mutate --bugs bts-itrace-started-not-set --only bts/tasks/ --cpu skylake
says 'caught bts-itrace-started-not-set in bts/tasks/.* \[skylake\]$' 'itrace-start, PERF-REC-03: '
holds stdout '^1 caught, 0 caught otherwise, 0 missed$'

expect 1 mutate --bugs "$tests/mutate/bugs.json" --only bts/tasks/switches --cpu skylake
says 'CAUGHT OTHERWISE misnamed ' 'warning'
says 'MISSED harmless$' 'it changes what the kernel does in bts/tasks/switches '
says 'CRASHED crashes ' 'crash'
says 'HUNG hangs ' 'hang'
says 'ERROR needs-a-service ' '.*no_service'
says 'not applicable comment$' 'it leaves the object code as it is$'
says 'not applicable typo$' 'it does not compile: .*no_variable'
says 'not applicable other-tree$' '.*bts.c has no no_function\(\)$'
holds stdout '^1 crashed, 1 hung, 1 error, 3 not applicable$'
holds stdout '^0 caught, 1 caught otherwise, 1 missed$'

# Killed in the middle of its work, it leaves nothing. Other tests have such folders too.
: >started
"$drypmu" mutate --bugs bts --only bts/tasks/switches --cpu skylake -j 1 >started &
until grep -q bts- started; do
	kill -0 $! || die "it ended before its first bug"
	sleep 0.1
done
lock=$(find "/proc/$!/fd" -lname '*/mutate-*/lock' -printf '%l\n' | head -n 1)
mark=$(dirname "${lock:?}")/0/marked-by-$$
touch "$mark"
kill -KILL $!
# shellcheck disable=SC2016 # for the inner shell
timeout 60 sh -c 'while [ -e "$0" ]; do sleep 0.1; done' "$mark" || die "$mark is left"
