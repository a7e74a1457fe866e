#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: harmless.sh DRYPMU TARBALL NAME... With the edits NAME.json of this folder, the whole suite
# gives the verdicts that it gives without them.
set -eu
here=$(dirname "$(realpath "$0")")
# shellcheck source=tools/tests/kernel-lib.sh
. "$here/../kernel-lib.sh"

shift 2
for name; do
	shift
	set -- "$@" "$here/$name.json"
done
"$here/../make-patch.sh" "$DRYPMU_KERNEL" "$@" >clean-ups.patch

verdicts() {
	jq -r '.cases[] | "\(.id) \(.cpu) \(.verdict)"' stdout
}

expect 0 run --format json
verdicts >stock
expect 0 run --format json --patch clean-ups.patch
verdicts | diff stock - || die "the clean-ups change verdicts"
