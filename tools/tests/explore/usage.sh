#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: usage.sh DRYPMU. Bad input to `drypmu explore` is refused before any kernel is built.
set -eu
. "$(dirname "$0")/../usage-lib.sh"

subcommand=explore
refuses 'needs a folder'
refuses 'time takes a number' -o out --time 0
refuses 'time takes a number' -o out --time 5m
refuses 'count takes a number' -o out --count -1
refuses 'seed takes a number' -o out --seed x
refuses 'did you mean "ibs' -o out ibz/
refuses 'did you mean "skylake"' -o out --cpu skylak
refuses 'no CPU that --cpu names has' -o out pt/ --cpu zen4
refuses 'replays found.json' -o out found.json
refuses 'Unknown option --all-cpus' -o out --all-cpus
refuses 'Unknown option --thorough' -o out --thorough
[ ! -e out ] || die "bad usage leaves a folder"

echo mine >file
refuses 'cannot write to the folder file' -o file
[ "$(cat file)" = mine ] || die "the file is changed"
refuses no-kernel -o out pt bts/flow --cpu skylake --cpu zen4
refuses 'keeps only to the unit of "bts/flow"' -o out bts/flow
refuses 'cpu zen4 has none of the chosen units' -o out pt --cpu skylake --cpu zen4
refuses 'has the unit ibs' -o out pt ibs --cpu skylake
