#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: usage.sh DRYPMU. Bad input to `drypmu mutate` is refused before any kernel is built.
set -eu
. "$(dirname "$0")/../usage-lib.sh"
good=$tests/mutate/bugs.json

subcommand=mutate

# refuses_file REGEX JQ-FILTER
refuses_file() {
	jq "$2" "$good" >mine.json
	refuses "mine.json:[0-9]+:[0-9]+: .*$1" --bugs mine.json
}

refuses 'count takes a number' --count 0
refuses 'lines read as in pt.c:428' pt.c:9-8
refuses 'lines read as in pt.c:428' pt:
refuses 'either --bugs or --count' --bugs --count 3
refuses 'did you mean "pt-vmxon-gp"' --bugs pt-vmxon
refuses 'missing.json' --bugs missing.json
refuses_file 'another bug has this id' '.bugs += [.bugs[0]]'
refuses_file '"caught_by" is missing' 'del(.bugs[0].caught_by)'
refuses_file 'unknown rule "ARC-INT-2"' '.bugs[0].caught_by.rule = "ARC-INT-2"'
refuses_file 'from the top of the kernel tree' '.bugs[0].edits[0].file = "arch/../../a.c"'
# With good bugs, it gets as far as the kernel.
refuses no-kernel --bugs
refuses no-kernel --bugs arc ring_buffer.c pt-vmxon-gp
# So it does with the id that a rule had in an earlier release.
jq '.bugs[0].caught_by.rule = "CORE-CNT-03"' "$good" >former.json
refuses no-kernel --bugs former.json
[ -z "$(find cache -name 'mutate-*')" ] || die "a scratch folder is left"
