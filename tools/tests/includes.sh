#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: includes.sh CHECK-INCLUDES. It lets includes point one way, and no other.
set -eu

check=$(realpath "$1")
. "$(dirname "$0")/lib.sh"

# passes FOLDER HEADER
passes() {
	rm -rf ./*
	mkdir -p models sim driver conformance tools examples "$1"
	echo "#include \"$2\"" >"$1/a.c"
	"$check" "$scratch"
}

passes tools/review tools/gcov/lines.h
passes tools/review/report tools/review/review.h
for wrong in 'sim driver/linux.h' 'conformance/harness conformance/steps/step.h' \
	'tools/review tools/coverage/table.h' 'tools/unlisted models/bits.h'; do
	# shellcheck disable=SC2086 # two words
	! passes $wrong || die "this is allowed: $wrong"
done
