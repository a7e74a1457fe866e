# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced by the tests of `drypmu review`, in place of kernel-lib.sh.

here=$(dirname "$(realpath "$0")")
. "$here/../kernel-lib.sh"

# Makes NAME.patch from edits/NAME.json, for each NAME.
make_patches() {
	for name; do
		make_patch "$name" "$here/edits/$name.json"
	done
}

# says FILE REGEX: as holds, but wherever the lines were wrapped.
says() {
	tr -s ' \n' '  ' <"$1" | grep -qE -- "$2" || die "$1 does not say '$2'"
}

# part NUMBER: saves what report/report.txt says of that patch of a series in the file "part".
part() {
	sed -n "/^Patch $1\\//,/^Patch $(($1 + 1))\\//p" report/report.txt >part
}

# rerun STATUS: runs the last rerun line of report/report.txt.
rerun() {
	eval "expect $1 $(sed -e :a -e '/\\$/N; s/\\\n//; ta' report/report.txt |
		sed -n 's/.*rerun: drypmu//p' | tail -n 1)"
}
