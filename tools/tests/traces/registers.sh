#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: registers.sh DRYPMU DECODER. --save-trace on register cases and its errors; needs no kernel.
set -eu

decoder=$(realpath "$2")
. "$(dirname "$0")/../usage-lib.sh"
. "$tests/traces/decode-lib.sh"

cases=$tests/traces/registers.json

complains() {
	grep -qF -- "$1" stderr || die "no '$1' on stderr"
}

the_report_is_the_same() {
	expect 0 run "$cases" --all-cpus --log
	mv stdout plain
	expect 0 run "$cases" --all-cpus --log --save-trace serial
	cmp -s plain stdout || die "saving changes the report or the log"
	expect 0 run "$cases" --all-cpus -j 4 --save-trace out
	diff -r serial out || die "the files depend on -j"
}

a_decoder_finds_what_ran() {
	for folder in out/pt/saved/time/*; do
		decode "$folder" cpu1.pt
		lasts "$folder" 50
	done
	says out/pt/saved/time/skylake '.finished and .cpu.family == 6 and .cpu.model == 94'

	folder=out/pt/saved/beside-bts/ice-lake
	decode $folder cpu1.pt
	# The way out of user space adds the rest of a function, which BTS has seen too.
	finds branches 3000 3200
	user_branches $folder/cpu1.bts >records
	total taken | diff - records >/dev/null || die "PT and BTS disagree"
}

a_new_run_replaces_only_its_own_files() {
	folder=out/pt/saved/beside-bts/ice-lake
	touch $folder/notes
	jq '.cases[0].steps |= map(select(.wrmsr != "IA32_DEBUGCTL" and .expect == null))' \
		"$cases" >no-bts.json
	expect 0 run no-bts.json --cpu ice-lake --seed 2 --save-trace out
	[ "$(cd $folder && echo *)" = "code.bin cpu1.pt notes trace.json" ] || die "wrong files"
	decode $folder cpu1.pt
	finds branches 3000 3200
}

own_files_are_not_replaced() {
	for name in trace.json code.bin cpu1.pt; do
		folder=with-$name/pt/saved/time/skylake
		mkdir -p $folder
		echo mine >$folder/$name
		expect 2 run "$cases" pt/saved/time --cpu skylake --save-trace with-$name
		complains "$folder/$name is in the way"
		[ "$(cat $folder/*)" = mine ] || die "$name is lost, or has company"
	done
}

a_failing_case_is_saved() {
	jq '.cases[1].steps += [{"expect": {"trace_bytes": 0}}]' "$cases" >failing.json
	expect 1 run failing.json pt/saved/time --cpu skylake --save-trace failed
	diff -r failed/pt/saved/time/skylake out/pt/saved/time/skylake || die "it differs"
}

errors_are_told() {
	expect 2 run "$cases" --save-trace plain/below
	complains "cannot write to the folder plain/below: Not a directory"
	[ ! -s stdout ] || die "the cases ran all the same"

	jq '.cases[].steps = [{"rdmsr": "IA32_RTIT_CTL", "expect": 0}]' "$cases" >silent.json
	expect 2 run silent.json --cpu ice-lake --save-trace none
	complains "no selected case gave a PT or BTS trace"
	rmdir none || die "something was saved"

	# A limit on the size of files stands in for a full disk, which takes privileges to make.
	(
		trap '' XFSZ
		ulimit -f 20
		expect 125 run "$cases" --cpu ice-lake --save-trace full
		complains "pt/saved/beside-bts [ice-lake] and those after it are not saved"
		complains "File too large"
		grep -qx '2 passed, 0 failed, 0 skipped' stdout || die "the verdicts have changed"
	)
	rmdir full || die "a part of a trace is left"
}

the_report_is_the_same
a_decoder_finds_what_ran
a_new_run_replaces_only_its_own_files
own_files_are_not_replaced
a_failing_case_is_saved
errors_are_told
