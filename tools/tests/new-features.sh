#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: new-features.sh DRYPMU TARBALL. A term that the monitors do not know is no failure and
# hides none that it cannot cause. Nor is a driver blamed for how briefly it waits for an NMI.
set -eu
. "$(dirname "$0")/kernel-lib.sh"

make_patch new-features
jq '.cases |= map(select(.id | contains("/fault/") | not))' "$tests/new-features.json" >good.json
jq '.cases |= map(select(.id | contains("/fault/")))' "$tests/new-features.json" >bad.json

expect 0 run good.json --patch new-features.patch --log
holds stdout '^9 passed, 0 failed, 0 skipped$'
for unknown in 'ibs_fetch has the term "thin"' 'ibs_op has the term "stretch"' \
	'intel_pt has the term "resync"' 'intel_pt has the term "mute"' \
	'intel_bts has the term "blank"' 'intel_bts has the bits 0x6 of config2' \
	'arc_pct has the term "hush"'; do
	holds stdout "$unknown, which the monitors do not know: .* not checked"
done

# These try the bits that the new terms have taken.
expect 0 run pt/caps/raw-bits ibs/caps/op-raw-bits arc/events/wide-numbers --patch new-features.patch

expect 1 run bad.json --patch new-features.patch
holds stdout '^0 passed, 5 failed, 0 skipped$'
for fault in 'WRMSR IBS_OP_CTL .* raised #GP' 'ibs_fetch is not throttled' 'IA32_RTIT_CTL .* raised #GP' WARNING \
	'left after the last close'; do
	holds stdout "$fault"
done
