#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: usage.sh DRYPMU. What the command does with good and bad input; needs no kernel.
set -eu

. "$(dirname "$0")/usage-lib.sh"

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
	for command in run coverage review mutate explore record cpus cache schema regen; do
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
	refuses "use one of text, tap, ktap, junit, json" run --format xml
	refuses "-j takes a number from 1" run -j 0
	refuses "--seed takes a number" run --seed -1
	refuses "--seed takes a number" run --seed 18446744073709551616
	refuses "either --cpu or --all-cpus" run --cpu skylake --all-cpus
	for shard in 0/2 3/2 1/0 1 1/2/3 a/b; do
		refuses "--shard takes K/N" run --shard $shard
	done
	refuses 'either "vector" or "cpu"' schema profile
	refuses "drypmu cache --clear" cache clear
	refuses "one profile at a time" cpus skylake tremont
}

# notes TEXT [ARGUMENT]...
notes() {
	text=$1
	shift
	expect 0 "$@"
	holds stderr "drypmu: note: $text"
}

options_without_effect_are_told() {
	refuses "name a profile" cpus --patch my.patch
	refuses "has no --format" run --list --format json
	refuses "this shard has none" run good.json --cpu skylake --shard 2/2 --gdb
	notes "--save-trace has no effect" run good.json --list --save-trace out
	notes "--sanitize has no effect" run good.json --sanitize
	notes "--seed 2 has no effect, since --seed 3" run good.json --seed 2 --seed=3
	notes "no selected case applies to --cpu zen4" run good.json --cpu skylake --cpu zen4

	# Only files that are named get notes.
	cp -R "$tests/../../vectors" copy
	expect 0 run --list --all-cpus copy/pt/*.json copy/bts/*.json copy/ibs/*.json \
		copy/arc/*.json copy/core/*.json copy/*/generated/*.json
	[ ! -s stderr ] || die "the suite has a key without effect"
}

own_files_stay() {
	printf '%s\n' '--- a/kernel/events/core.c' '+++ b/kernel/events/core.c' '@@ -1 +1 @@' -a +b >p
	while read -r name command; do
		rm -rf out
		mkdir out
		echo mine >"out/$name"
		# shellcheck disable=SC2086
		refuses "out/$name is in the way" $command -o out
		[ "$(cat out/*)" = mine ] || die "$name is lost, or has company"
	done <<-END
		index.html review p
		report.txt review p
		index.html coverage
		coverage.info coverage
	END

	# A review that fails sets only an earlier report aside, and not over a file of the user's.
	echo 'drypmu review: no new failures' >out/report.txt
	echo mine | tee out/index.html >out/report.txt.old
	refuses "gone.patch" review gone.patch -o out
	[ "$(cat out/index.html out/report.txt.old | uniq)" = mine ] || die "a file is lost"
	holds out/report.txt.old.2 "no new failures"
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

limits_are_refused() {
	vector rounds.json '{"repeat": 100000, "steps": [{"repeat": 101, "steps": [{"cpu": 1}]}]}'
	refuses "limit of 10000000 rounds" run rounds.json
	vector cycles.json '{"repeat": 101, "steps": [{"run": {"cycles": 1000000000}}]}'
	refuses "limit of 100000000000 cycles" run cycles.json
	refuses "limit of 16 MiB" run good.json --cpu /dev/zero
	refuses "limit of 256 MiB" review /dev/zero -o report
	head -c 300M /dev/zero | gzip -1 >bomb.gz
	refuses "limit of 256 MiB" review bomb.gz -o report
}

shards_cover_the_selection() {
	expect 0 run --list --all-cpus
	sort stdout >whole
	for shard in 1 2 3; do
		expect 0 run --list --all-cpus --shard $shard/3
		cat stdout
	done >parts
	sort parts | cmp -s whole - || die "the shards are not the whole"
	[ "$(wc -l <stdout)" = $(($(wc -l <whole) / 3)) ] || die "the shards are not equal"

	expect 0 run good.json --cpu skylake --shard 2/2
	holds stdout "0 passed, 0 failed, 0 skipped"
}

# on_terminal [VARIABLE=VALUE]...
on_terminal() {
	# shellcheck disable=SC2016 # for the shell that script starts
	env -u NO_COLOR TERM=xterm SHELL=/bin/sh DRYPMU="$drypmu" "$@" script --quiet --command \
		'"$DRYPMU" run "wrong value.json" --cpu skylake' /dev/null </dev/null >stdout
}

colour_is_for_terminals_that_want_it() {
	on_terminal
	holds stdout "$(printf '\033[1;31mFAIL ')"
	on_terminal NO_COLOR=1
	holds stdout "FAIL "
	! grep -q "$(printf '\033')\[[0-9;]*m" stdout || die "colour in spite of NO_COLOR"
}

cache_is_listed_and_emptied() {
	expect 0 cache
	holds stdout "in 0 folders"
	for name in base-idle base-busy; do
		mkdir -p cache/drypmu/$name/src
		touch cache/drypmu/$name/lock
		printf /src/linux >cache/drypmu/$name/about
	done
	expect 0 cache
	holds stdout "base-idle  /src/linux"
	flock cache/drypmu/base-busy/lock "$drypmu" cache --clear >stdout
	holds stdout "Kept base-busy"
	[ "$(cd cache/drypmu && echo base-*)" = base-busy ] || die "the wrong folders are left"
}

help_and_version
bad_flags
bad_selections
bad_files
options_without_effect_are_told
own_files_stay
a_failure_can_be_rerun
output_is_the_same_at_any_j
limits_are_refused
shards_cover_the_selection
colour_is_for_terminals_that_want_it
cache_is_listed_and_emptied
