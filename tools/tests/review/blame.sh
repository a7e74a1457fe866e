#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: blame.sh DRYPMU TARBALL. A patch is not blamed for the base, for chance or for the shim.
set -eu
. "$(dirname "$0")/review-lib.sh"

make_patches old-race one-more-read missing-service arc-header
set -- --only "$here/cases.json" --only pt/review/user --cpu goldmont -o report

# fails SEED OPTION...
fails() {
	! "$drypmu" run "$here/cases.json" pt/review/user --cpu goldmont --sanitize \
		--patch old-race.patch --seed "$@" >stdout 2>stderr
}

seed=1
until fails $seed --patch one-more-read.patch && ! fails $seed; do
	seed=$((seed + 1))
	[ $seed -lt 100 ] || die "no seed has the race only with the patch"
done
expect 0 review one-more-read.patch --patch old-race.patch --seed $seed "$@"
says stdout 'New failures: none'
says stdout 'another seed: 1 '
says stdout 'The base includes old-race.patch'

# The same failure, when it is the patch that brings it.
cat old-race.patch one-more-read.patch >both.patch
expect 1 review both.patch --seed $seed "$@"

expect 125 review missing-service.patch arc-header.patch "$@"
says stdout 'an ARC compiler may accept this'
says stdout 'the shim lacks the kernel symbol some_new_service'
says stdout 'New failures: none'

expect 2 review missing-service.patch missing-service.patch.absent "$@"
expect 2 review missing-service.patch
holds stderr 'a folder for the reports'
expect 2 review missing-service.patch -o report --only pt/gp/
holds stderr 'none of the chosen cases uses the kernel'
sed 's/pt_event_stop/pt_event_halt/' missing-service.patch >stale.patch
expect 2 review stale.patch "$@"
holds stderr 'does not apply'
[ ! -e report/report.txt ] || die "an earlier verdict is left to be mailed"
holds report/report.txt.old some_new_service
