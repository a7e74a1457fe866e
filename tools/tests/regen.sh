#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: regen.sh DRYPMU-REGEN VECTORS. Works on a copy of the profiles and rules in VECTORS.
set -eu

regen=$(realpath "$1")
vectors=$(realpath "$2")
logs=output
. "$(dirname "$0")/lib.sh"
generated=vectors/pt/generated
skylake=vectors/cpus/skylake.json

# expect STATUS [ARGUMENT]...
expect() {
	wanted=$1
	shift
	status=0
	"$regen" "$@" >output 2>&1 || status=$?
	[ "$status" = "$wanted" ] || die "regen $* exited with $status, not $wanted"
}

says() {
	grep -qF -- "$1" output || die "no '$1'"
}

same_as_committed() {
	for unit in pt bts ibs arc core pebs lbr; do
		diff -r "$vectors/$unit/generated" "vectors/$unit/generated" ||
			die "the result is not the committed one"
	done
}

# bad_profile SED-SCRIPT MESSAGE
bad_profile() {
	sed "$1" "$vectors/cpus/skylake.json" >"$skylake"
	expect 2
	says "$skylake"
	says "$2"
	same_as_committed
}

# Usage, and places without profiles.
expect 0 --help
says --check
expect 2 --bogus
says --bogus
expect 2 stray
says "unexpected argument 'stray'"
expect 2
says "no ./vectors here"
mkdir vectors
expect 2
says vectors/cpus
mkdir vectors/cpus
expect 2
says "holds no CPU profile"

# From nothing.
cp "$vectors"/cpus/*.json vectors/cpus
cp -R "$vectors/rules" vectors
expect 2
says vectors/assumed.json
cp "$vectors/assumed.json" vectors
chmod -R u+w vectors
expect 1 --check
[ ! -e vectors/pt ] || die "--check made a folder"
expect 0
same_as_committed
expect 0 --check
expect 0
[ ! -s output ] || die "current files were rewritten"

# An edited, a missing and a stale file.
echo >>"$generated/gp.json"
rm "$generated/caps.json"
cp "$generated/registers.json" "$generated/old.json"
cp -R "$generated" damaged
expect 1 --check
says "$generated/gp.json differs"
says "$generated/caps.json is missing"
says "$generated/old.json is stale"
! grep -q registers.json output || die "an intact file was named"
diff -r damaged "$generated" || die "--check wrote something"
expect 0
says "removed $generated/old.json"
same_as_committed

# The user's own files are neither removed nor replaced.
for mine in "$generated/mine.json" "$generated/gp.json" docs/rules.md; do
	echo '{"cases": []}' >"$mine"
	expect 2
	says "$mine is in the way"
	[ "$(cat "$mine")" = '{"cases": []}' ] || die "$mine is lost"
	rm "$mine"
done
expect 0

# A new profile adds cases only if it has new capabilities.
sed 's/"skylake"/"twin"/' "$skylake" >vectors/cpus/twin.json
expect 0 --check
sed 's/"skylake"/"twin"/; s/0x2490002/0x30002/' "$skylake" >vectors/cpus/twin.json
expect 0
grep -q '"pt/gp/mtc-freq-with-mtc-map-0x3"' "$generated/gp.json" || die "no case for a new map"
rm vectors/cpus/twin.json
expect 0
same_as_committed

# The table of rules.
rules() {
	echo "{\"rules\": [$1]}" >vectors/rules/x.json
}
rule='"grade": "M", "summary": "A or | B."'
rm vectors/rules/*.json
echo '/* X-2. */' >a.c
rules "{\"id\": \"X-1\", $rule}, {\"id\": \"X-2\", $rule, \"tested_by\": \"a.c\"},
       {\"id\": \"X-3\", $rule, \"not_modelled\": \"No.\"}"
expect 1 --check
says "docs/rules.md differs"
expect 0
expect 0 --check
expect 1 --check --complete
says "X-1 has no case yet"
! grep -q 'X-[23]' output || die "a rule with a reason was named"
mkdir -p vectors/x/deep
echo '{"cases": [{"id": "x/a", "rules": ["X-1"]}, {"id": "x/b", "rules": ["X-1"]},
		 {"id": "x/c", "rules": ["X-1"]}]}' >vectors/x/deep/x.json
expect 0 --complete
expect 0 --check --complete
cp docs/rules.md output
says '| [x](#x) | 3 | 1 | 1 | 1 | 0 |'
# shellcheck disable=SC2016
says '| X-1 | M | A or \| B. | 3: `x/a`, `x/b`, ... |'
says 'tested by a.c'
says 'not modelled: No.'

# Each file in "tested_by" must mention the rule, even if a case cites it too.
tested_by() {
	rules "{\"id\": \"X-1\", $rule, \"tested_by\": \"$1\"}"
}
printf X-1 >a.c
echo 'X-10, X-1: both' >docs/b.c
tested_by 'a.c, docs/b.c,a.c'
expect 0 --complete
for text in '' X-10 PT-X-1 AX-1 X-1_a X-1-2 x-1 'X-0 to X-2'; do
	echo "$text" >a.c
	expect 1 --check --complete
	says "X-1: \"tested_by\" names 'a.c', which does not mention the rule"
	! grep -q 'b\.c\|no case' output || die "more than a.c was blamed"
done
tested_by "monitor decode, docs, docs/b.c, $PWD/docs/b.c, docs/../docs/b.c,"
expect 0
expect 1 --complete
for name in 'monitor decode' docs ''; do
	says "'$name', which is not a file"
done
for name in "$PWD/docs/b.c" docs/../docs/b.c; do
	says "'$name', which is not a path down from the top"
done
tested_by docs/b.c
expect 0 --complete

# The page of findings.
finding() {
	jq -n "{id: \"bug\", about: \"A * B.\", severity: \"low\", privilege: \"root\", needs: \"N.\",
		parts: \"P\"} | {findings: [. + {$1}${2:+, . + {$2\}}]}" >vectors/known/pt.json
}
# shows TEXT: the page has to be rewritten, and then has TEXT
shows() {
	expect 1 --check
	says "docs/findings.md differs"
	expect 0
	cp docs/findings.md output
	says "$1"
}
mkdir -p vectors/known/trial-fixes
fixes=vectors/known/trial-fixes/pt.json
finding '"cases": ["x/a"]'
expect 2
says $fixes
echo '{}' >$fixes
shows '### bug'
# shellcheck disable=SC2016
for text in 'A \* B.' '**Privilege:** root' '**Needs:** N.' '**Parts:** P' '**Rules:** X-1 (M)' \
	'**Shows on:** 6.1, 6.12, 7.3' '[`x/a`](../vectors/x/deep/x.json)' '| `intel_pt` |'; do
	says "$text"
done
finding '"cases": ["x/"], "upstream": "0123abcd", "fixed_in": ["6.1.0", "6.12.10", "7.0"]'
shows "**Shows on:** none of CI's kernels"
says '**Not in:** 6.1.y, 6.12.10+, 7.0+'
says 0123abcd
echo '{"confirmed_outside_ci": {"bug": "6.18"}}' >$fixes
finding '"cases": ["x/"], "since": "6.12.5", "fixed_in": ["6.6.9", "6.13"]'
shows '**Shows on:** 6.12; outside CI on 6.18'
says '**Not in:** before 6.12.5, 6.6.9+, 6.13+'
finding '"cases": ["x/"]' '"cases": ["x/"], "id": "worse", "severity": "high"'
shows '### worse'
[ "$(sed -n 's/^###* \(High\|Low\|worse\|bug\).*/\1/p' output | xargs)" = "High worse Low bug" ]
finding '"cases": ["x/"], "severity": "dire"'
expect 2
says 'bug: "severity" must be one of: high, medium, low'
finding '"cases": ["x/gone"]'
expect 2
says 'vectors/known/pt.json: bug: no case begins with "x/gone"'
finding '"cases": [1]'
expect 2
says 'each finding needs'
finding '"cases": ["x/a"], "fixed_in": "6.18"'
expect 2
says '"fixed_in" must be a list'
rm -r vectors/known

# Malformed rules and cases.
rules "{\"id\": \"X-1\", $rule}, {\"id\": \"X-1\", $rule}"
expect 2
says "X-1 is listed twice"
rules "{\"id\": \"X-1\", $rule, \"tested_by\": 1}"
expect 2
says "must be text"
rules "{$rule}"
expect 2
says 'needs an "id"'
rules ""
echo '{' >vectors/x/deep/x.json
expect 2
says "vectors/x/deep/x.json:2: not valid JSON"
rm -r vectors/x

# Malformed profiles change nothing.
bad_profile 's/"format": 1,/"format": 1/' ":3: not valid JSON"
bad_profile 's/^}/} trailing/' "not valid JSON"
bad_profile 'd' "not valid JSON"
bad_profile 's/"format": 1/"format": 2/' '"format" must be 1'
bad_profile 's/"skylake"/"other"/' '"name" must be'
bad_profile '/"name"/d' '"name" must be'
bad_profile 's/"cpuid"/"leaves"/' '"cpuid" must be an object'
bad_profile 's/"0x15"/"0x16"/' 'repeats the key "0x16"'
bad_profile 's/"0x14.0"/"0x14"/' 'leaf "0x14" must be spelled'
bad_profile 's/"0x2490002", //' 'leaf "0x14.1" must list four'
bad_profile 's/"0x2490002"/"0x102490002"/' 'leaf "0x14.1" must list four'
bad_profile 's/"0x2490002"/1.5/' 'leaf "0x14.1" must list four'
bad_profile 's/"0xce"/"0xCE"/' 'MSR "0xCE" must be spelled'
bad_profile 's/"0xce": "0x/&z/' 'MSR "0xce" must hold'
bad_profile 's/"PAUSED_BY_PT"/1/' '"errata" must be a list'
bad_profile 's/"format": 1,/& "board": {"arc.v2": true},/' '"arc.v2" in "board" must be a number'
rm "$skylake"
expect 2
says "profile skylake is missing"

# A folder that cannot be made.
cp "$vectors/cpus/skylake.json" "$skylake"
rm -r "$generated"
touch "$generated"
expect 2
says "cannot create $generated"
