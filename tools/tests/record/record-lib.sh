# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced by the tests of `drypmu record`, whose arguments are DRYPMU, TARBALL and SUBJECT.

subject_file=$(realpath "$3")
. "$(dirname "$0")/../kernel-lib.sh"
command -v perf >/dev/null || skip "there is no perf; tools/setup --tests installs it"
cp "$subject_file" subject
# perf must not depend on the user's settings, nor ask a server for symbols.
export PERF_CONFIG=/dev/null PERF_BUILDID_DIR="$PWD/build-ids" DEBUGINFOD_URLS=

# same WHAT GOT WANTED
same() {
	[ "$2" = "$3" ] || die "$1: got $2, not $3"
}

# between WHAT GOT LEAST MOST. A GOT that is no number fails too.
between() {
	if ! { [ "$2" -ge "$3" ] && [ "$2" -le "$4" ]; }; then
		die "$1: got $2, not $3 to $4"
	fi
}

# Leaves what `perf script` prints in the file "script". It may miss only the kernel's symbols.
decode() {
	# shellcheck disable=SC2094 # the first "script" is no file
	perf script "$@" >script 2>complaints || die "perf script $*: $(cat complaints)"
	! grep -v '^No kallsyms or vmlinux' complaints || die "perf script $* complains"
	! grep -m 3 'trace error' script || die "perf cannot decode the trace"
}

count() {
	grep -cE -- "$1" script || true
}

# Makes "script" a line for each call, with the name of the thread and of the function.
# shellcheck disable=SC2120 # the options are optional
decode_calls() {
	decode --itrace=ce -F comm,addr,sym "$@"
	awk '{ print $1, $NF }' script >calls
	mv calls script
}

# address_of SYMBOL [PROGRAM]
address_of() {
	nm "${2:-subject}" | awk -v name="$1" '$3 == name { sub(/^0+/, "", $1); print $1 }'
}

# The last recording holds each instruction that the program ran.
is_complete() {
	ran=$(sed -En 's/^drypmu: wrote .*: ([0-9]+) instructions.*/\1/p' stderr)
	decode --itrace=i1ie -F ip
	same "instructions in the trace" "$(wc -l <script)" "$ran"
}
