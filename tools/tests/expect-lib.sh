# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Runs $drypmu in the current folder, where its output stays in the files stdout and stderr.

arguments=

die() {
	tail -n 30 stdout stderr >&2
	printf '%s\n' "That is the end of the output of: drypmu $arguments" "FAIL: $*" >&2
	exit 1
}

# expect STATUS [ARGUMENT]...
expect() {
	wanted=$1
	shift
	arguments=$*
	status=0
	"${drypmu:?}" "$@" >stdout 2>stderr || status=$?
	[ "$status" = "$wanted" ] || die "exit status $status, not $wanted"
}
