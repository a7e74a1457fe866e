#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: schema.sh DRYPMU. The schemas in vectors/schema/ are those of the loader's tables, and a
# validator that is not ours agrees with the loader on good and bad files.
set -eu

. "$(dirname "$0")/usage-lib.sh"
vectors=$tests/../../vectors

# refused KIND FILE...: prints those that the schema refuses.
refused() {
	kind=$1
	shift
	for file; do
		shift
		set -- "$@" --instance "$file"
	done
	jsonschema --output pretty "$@" "$vectors/schema/$kind.json" >accepted 2>complaints || true
	[ "$(cat accepted complaints | grep -c '^===')" -ge $(($# / 2)) ] ||
		die "the validator does not work: $(head complaints)"
	sed -n 's/^===\[ValidationError\]===(\(.*\))===$/\1/p' complaints | sort -u
}

# all_pass KIND FILE...
all_pass() {
	refused "$@" >refusals
	[ ! -s refusals ] || die "the schema refuses good files: $(head -c 2000 complaints)"
}

# both_refuse KIND JQ-FILTER: each of the filter's results is a bad file.
both_refuse() {
	jq -c "$2" "good-$1.json" | split -l 1 --additional-suffix=.json - "bad-$1-"
	refused "$1" "bad-$1"-*.json >refusals
	for file in "bad-$1"-*.json; do
		case $1 in
		vector) expect 2 run --list "$file" ;;
		cpu) expect 2 run --list good-vector.json --cpu "$file" ;;
		esac
		grep -qx "$file" refusals || die "only the loader refuses $(cat "$file")"
	done
}

for kind in vector cpu; do
	expect 0 schema $kind
	cmp stdout "$vectors/schema/$kind.json" ||
		die "out of date; run drypmu schema $kind >vectors/schema/$kind.json"
done

# The whole suite would take minutes. This has one case and one step of each outline that the suite
# has: the keys at every depth, and the types of their values.
find "$vectors" -name '*.json' -exec cat {} + | jq -s '
	def outline: [paths(scalars) as $p | ($p | map(strings)) + [getpath($p) | type]] | unique;
	def shallow: if .steps then .steps = [{cpu: 1}] else . end;
	[.[].cases? | arrays | .[] | objects] |
	[.. | objects | .steps? | arrays | .[] | shallow] as $steps | {format: 1, cases: (
		(map(shallow) | unique_by(outline)) +
		[{id: "pt/all/steps", about: "All.", steps: ($steps | unique_by(outline))}])}' >suite.json
[ "$(jq '.cases[-1].steps | length' suite.json)" -gt 200 ] || die "too few steps to judge by"

cat >good-vector.json <<-'END'
	{ "$schema": "vector.json", "format": 1, "cases": [ { "id": "pt/mine/one", "about": "A test.",
	  "steps": [ {"repeat": "0X2", "steps": [{"rdmsr": "ia32_rtit_ctl"}]} ] } ] }
END
jq '.["$schema"] = "cpu.json"' "$vectors/cpus/skylake.json" >good-cpu.json
expect 0 run good-vector.json --cpu good-cpu.json
all_pass vector good-vector.json suite.json
all_pass cpu good-cpu.json "$vectors"/cpus/*.json

both_refuse vector '.format = 2, .cases = [], del(.cases[0].about), .cases[0].id = "gpu/a/b",
	.cases[0].cpus.has = ["pt.teleport"], .cases[0].alter["pt.teleport"] = 1,
	.cases[0].machine.memory = "middle", .cases[0].steps[0].repeat = (0, 100001, 1.5, "2"),
	.cases[0].steps[0].steps[0] = ({rdmrs: "IA32_RTIT_CTL"}, {suspend: false}, {cpu: 1, more: 1},
		{expect: {packets: {NOPE: 1}}}, {expect: {pmis: {least: 1}}})'
both_refuse cpu '.name = "a b", .cpuid["0x1"] = [1], .cpuid.one = [1, 2, 3, 4], .errata = ["X"]'
