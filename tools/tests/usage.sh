#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: usage.sh DRYPMU. What the command does with good and bad input; needs no kernel.
set -eu

# shellcheck source=tools/tests/expect-lib.sh
. "$(dirname "$0")/expect-lib.sh"

drypmu=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# Nothing here may build a kernel.
export DRYPMU_KERNEL="$scratch/no-kernel" XDG_CACHE_HOME="$scratch/cache"

# holds FILE TEXT
holds() {
	grep -qF -- "$2" "$1" || die "no '$2' on $1"
}

# refuses TEXT [ARGUMENT]...
refuses() {
	text=$1
	shift
	expect 2 "$@"
	holds stderr "$text"
	[ ! -s stdout ] || die "a refusal belongs on stderr alone"
}

# vector FILE STEP
vector() {
	name=$(basename "$1" .json | tr ' ' -)
	cat >"$1" <<-EOF
		{ "format": 1, "cases": [
		  { "id": "pt/mine/$name", "about": "A test.",
		    "rules": ["PT-GP-08"], "cpus": {"has": ["pt.mtc"]},
		    "steps": [ $2 ] } ] }
	EOF
}

help_and_version() {
	expect 0 --version
	holds stdout "drypmu "
	expect 0 --help
	holds stdout "  run "
	for command in run cpus regen; do
		expect 0 "$command" --help
		holds stdout "drypmu $command"
	done
	expect 0 cpus
	holds stdout "skylake "
}

bad_flags() {
	refuses "Usage:"
	refuses 'did you mean "run"?' rnu
	refuses "drypmu --help" --bogus
	refuses "drypmu run --help" run --bogus
	refuses "drypmu run --help" run --cpu
	refuses "use one of text, tap, junit, json" run --format xml
	refuses "-j takes a number from 1" run -j 0
	refuses "--seed takes a number" run --seed -1
	refuses "--seed takes a number" run --seed 18446744073709551616
	refuses "either --cpu or --all-cpus" run --cpu skylake --all-cpus
	refuses "one profile at a time" cpus skylake tremont
}

bad_selections() {
	refuses 'did you mean "skylake"?' run --cpu skylak
	holds stderr "drypmu cpus"
	refuses 'unknown CPU "z80"' cpus z80
	refuses "gone.json: cannot read it" run --cpu gone.json
	refuses 'no case id starts with "pt/qp"; did you mean "pt/gp"?' run pt/qp
	holds stderr "drypmu run --list"
	vector good.json '{"rdmsr": "IA32_RTIT_CTL"}'
	refuses "no selected case applies" run good.json --cpu haswell
}

bad_files() {
	refuses "gone.json: cannot read it" run gone.json
	vector fraction.json '{"wrmsr": "IA32_RTIT_CTL", "value": 1.5}'
	refuses "fraction.json:4:43: a number must be whole" run fraction.json
	holds stderr "(in pt/mine/fraction)"
	vector comma.json '{"rdmsr": "IA32_RTIT_CTL"},'
	refuses "comma.json:4:42: nothing follows this comma" run comma.json
	sed 's/"about"/"abuot"/' good.json >key.json
	refuses 'key.json:2:27: unknown key "abuot"; did you mean "about"?' run key.json
	refuses 'good.json:1:16: unknown key "cases"' run --cpu good.json
	refuses "$scratch" run good.json --kernel "$scratch"
}

a_failure_can_be_rerun() {
	vector "wrong value.json" '{"rdmsr": "IA32_RTIT_CTL", "expect": 1}'
	expect 1 run "wrong value.json" good.json --cpu skylake --seed 7
	holds stdout "FAIL pt/mine/wrong-value [skylake] cycle "
	holds stdout "  wrong value.json:4 step 1: "
	holds stdout "  PT-GP-08 (manual): "
	[ "$(tail -n 1 stdout)" = "1 passed, 1 failed, 0 skipped" ] || die "wrong last line"

	eval "expect 1 $(sed -n 's/^  rerun: drypmu //p' stdout)"
	holds stdout "LOG pt/mine/wrong-value [skylake]"
	holds stdout "--seed 7 --log"
	holds stdout "0 passed, 1 failed"

	expect 1 run "wrong value.json" --cpu skylake --log --format json
	holds stderr "LOG pt/mine/wrong-value [skylake]"
	[ "$(head -c 1 stdout)" = "{" ] || die "the log is in the report"
}

output_is_the_same_at_any_j() {
	for format in text tap junit json; do
		expect 1 run "wrong value.json" good.json --all-cpus --format "$format" -j 1
		mv stdout serial
		expect 1 run "wrong value.json" good.json --all-cpus --format "$format" -j5
		cmp -s serial stdout || die "it differs from -j 1"
		[ ! -s stderr ] || die "progress is only for a terminal"
	done
}

help_and_version
bad_flags
bad_selections
bad_files
a_failure_can_be_rerun
output_is_the_same_at_any_j
