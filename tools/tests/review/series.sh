#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: series.sh DRYPMU TARBALL. Each patch of a series gets its own verdict, and its own blame.
set -eu
. "$(dirname "$0")/review-lib.sh"

make_patches tidy behaviour fix sanitizers uses-undeclared declares unlinks
printf '%s\n' '--- /dev/null' '+++ b/Documentation/new.rst' '@@ -0,0 +1 @@' '+Words.' >words.patch
printf '%s\n' '--- /dev/null' '+++ b/arch/x86/events/intel/pt_more.c' '@@ -0,0 +1,2 @@' \
	'+void pt_more(void);' '+void pt_more(void) {}' >>tidy.patch

# mail NAME...: a mailbox of those patches
mail() {
	number=0
	for name; do
		number=$((number + 1))
		printf '%s\n' 'From 0 Mon Sep 17 00:00:00 2001' 'From: Test <test@drypmu.invalid>' \
			"Subject: [PATCH $number/$#] <b>$name</b>" '' '---'
		cat "$name.patch"
		echo
	done
}

# review STATUS NAME...
review() {
	status=$1
	shift
	mail "$@" >series.mbx
	expect "$status" review series.mbx -o report --only "$here/cases.json" \
		--only "$here/faults.json" --only pt/lifecycle/task-across-suspend
	cmp stdout report/report.txt || die "the terminal does not get the report"
}

review 0 words tidy
says stdout 'Kernel: 6\.12\.[0-9]+ .*Profiles: .*skylake.* Seed: 1 '
part 1
says part 'Documentation/new.rst'
part 2
says part 'New failures: none'
says part "5 of 6; not run: pt.c:$(line_in tidy.patch '"not run"') "
says part "not compiled here: .*pt.c:$(line_in tidy.patch '"not compiled"')"
says part 'register traffic identical in 20 cases'
says part "intel/pt.c:$(line_in tidy.patch never_used): warning: unused variable"

review 1 words tidy behaviour fix sanitizers uses-undeclared declares unlinks
part 3
says part 'IA32_RTIT_CTL: TSCEn 0 -> 1 .*pt.c:[0-9]+ pt_config_start .*pt.c:[0-9]+ pt_config_start in 2 cases'
says part 'extra SR [A-Z_]*INDEX .*arc_pmu_read_counter'
says part 'perf_event_open\(\): EINVAL -> EOPNOTSUPP'
says part 'intel_pt/caps/mtc: 1 -> 7'
says part 'PERF_RECORD_AUX: flags 0 -> 0x8'
[ "$(grep -c '^    before: ' part)" = 5 ] || die "five causes are not five entries"
says part 'FAIL pt/review/refused'
says part 'New compiler warnings: none'

part 4
says part 'New failures: none'
says part 'pt-output-cache-survives-suspend: '

for fault in 'ASan: read of 1 bytes: heap-buffer-overflow' 'ASan: read of 1 bytes: page-overflow' \
	'ASan: write of [0-9]+ bytes: stack-buffer-overflow' 'heap-use-after-free' \
	'page-use-after-free' 'UBSan: Shift exponent 40' 'UBSan: Index 4 out of bounds'; do
	says report/index.html "pt_addr_filters_init: [^<]*$fault"
done
for fault in 'pt_addr_filters_init: lockdep: possible circular locking [^<]*: one, two' \
	'pt_event_add: lockdep: inconsistent lock state: shared' \
	'pt_addr_filters_init: lockdep: suspicious RCU usage' 'lockdep: has switched itself off' \
	'pt_addr_filters_init: wrong CPU: per-CPU data is used by a task that may move'; do
	says report/index.html "$fault"
done

if grep 'runtime error' stderr; then
	die "a sanitizer speaks for itself"
fi

part 6
says part 'pt_reads. undeclared'
part 7
says part 'New failures: none'
says stdout 'Patch 7 is judged together with those from 6 on'
part 8
says part 'would not link with the patches: is_intel_pt_event is still used'

if grep -E '<b>|<script' report/index.html; then
	die "text of the patches has become markup"
fi
