# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced by every test. It leaves the test in an empty folder, in $scratch_parent if that is set.

scratch=$(mktemp -d -p "${scratch_parent:-${TMPDIR:-/tmp}}")
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM
cd "$scratch" || exit 1
arguments=

# die MESSAGE: first shows the end of the files $logs.
# shellcheck disable=SC2086 # a list
die() {
	tail -n 30 ${logs:-stdout stderr} >&2 2>/dev/null || true
	[ -z "$arguments" ] || printf '%s\n' "That is the end of the output of: drypmu $arguments" >&2
	printf '%s\n' "FAIL: $*" >&2
	exit 1
}

skip() {
	echo "SKIP: $*"
	exit 77
}

# expect STATUS [ARGUMENT]...: runs $drypmu, whose output stays in the files stdout and stderr.
expect() {
	wanted=$1
	shift
	arguments=$*
	status=0
	"${drypmu:?}" "$@" >stdout 2>stderr || status=$?
	[ "$status" = "$wanted" ] || die "exit status $status, not $wanted"
}

# holds FILE REGEX
holds() {
	grep -qE -- "$2" "$1" || die "nothing in $1 matches '$2'"
}

# refuses REGEX [ARGUMENT]...: they are bad input after the words $subcommand.
# shellcheck disable=SC2086 # a list
refuses() {
	complaint=$1
	shift
	expect 2 ${subcommand:?} "$@"
	holds stderr "$complaint"
}
