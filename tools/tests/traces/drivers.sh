#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: drivers.sh DRYPMU TARBALL DECODER. --save-trace keeps what each event's reader got.
set -eu
decoder=$(realpath "$3")
. "$(dirname "$0")/../kernel-lib.sh"
. "$tests/traces/decode-lib.sh"

cases=$tests/traces/drivers.json
expect 0 run "$cases" --cpu skylake --save-trace out

folder=out/pt/saved/two-events/skylake
decode $folder ___second.pt
finds instructions 700
decode $folder trace.pt
finds branches 60000
total taken >flow

folder=out/pt/saved/time/skylake
decode $folder trace.pt
lasts $folder 50

folder=out/pt/saved/loss/skylake
says $folder '.traces[0].losses == [4 * 4096]'
tail -c +$((4 * 4096 + 1)) $folder/trace.pt >after-loss
decode $folder trace.pt after-loss
finds branches 2000 15000 # from the next PSB on

# At one seed the task takes the same path in every case.
folder=out/pt/saved/snapshot/skylake
says $folder '[.traces[].kind] == ["sample", "sample", "snapshot"]'
decode $folder counter.2.pt
finds branches 200 25000
decode $folder trace.pt
finds branches 2000 59999
total taken >newest
tail -n "$(wc -l <newest)" flow | cmp -s - newest || die "the snapshot is not the end of the flow"

user_branches out/bts/saved/laps/skylake/trace.bts >records
[ "$(wc -l <records)" -gt 7500 ] || die "BTS has too few records"
head -n "$(wc -l <records)" flow | cmp -s - records || die "PT and BTS disagree"

# The saboteur, which other tests build too, does no harm until an event asks for it.
make_patch saboteur
expect 0 run "$cases" --cpu skylake --patch saboteur.patch --save-trace patched
decode patched/pt/saved/two-events/skylake trace.pt
total taken | cmp -s - flow || die "the trace from the sandbox differs"

jq '.cases[0].steps += [{"drain": "trace"}, {"close": "trace"},
	{"open": "intel_pt//u", "aux_pages": 4, "attr": {"sig_data": 6}}]' "$cases" >crash.json
expect 1 run crash.json pt/saved/two-events --cpu skylake --patch saboteur.patch --save-trace out
folder=out/pt/saved/two-events/skylake
says $folder '.finished == false'
decode $folder trace.pt
finds branches 60000
