#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: identical.sh DRYPMU TARBALL NAME... A review of the edits NAME.json of this folder, with
# the default suite, finds nothing. Nor do the sanitizers find anything unlisted in the base.
set -eu
. "$(dirname "$0")/clean-up-lib.sh"

# By their ids, or the review would add every thorough sweep.
run_stock
# shellcheck disable=SC2046 # ids have no spaces
expect 0 review clean-ups.patch -o report $(jq -r '.cases[] | "--only=\(.id)"' stock.json | uniq)
holds stdout '^New failures: none$'
holds stdout '^Known findings fixed: none$'
holds stdout '^Behaviour: register traffic identical in [0-9]{4} cases$'
if grep -E 'alike|another seed' stdout; then
	die "a case fails on the base"
fi
