#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: findings-anywhere.sh DRYPMU TARBALL. A finding is known by its cause, in any case and on any
# CPU, and each format says so.
set -eu
. "$(dirname "$0")/kernel-lib.sh"
vectors=$tests/../../vectors

# Excavator, which no profile is, has both the branch target and DATA4.
jq '.name = "excavator" | del(.errata) | .cpuid["0x8000001b"][0] = "0x7ff" |
	.cpuid["0x1", "0x80000001"][0] = "0x660f01"' "$vectors/cpus/bulldozer.json" >excavator.json
expect 0 run ibs --cpu excavator.json --format json
jq -e '[.cases[] | select(.findings[]? == "ibs-data4-overruns-buffer")] | length > 1' stdout \
	>/dev/null || die "no other case meets the finding"

# A virtual machine's CPU without counters is no fault of the kernel's.
jq '.name = "guest" | .cpuid["0xa"] = [0, 0, 0, 0] | .cpuid["0x1"][3] = "0xbfcbfbff"' \
	"$vectors/cpus/haswell.json" >guest.json
expect 0 run --cpu guest.json
holds stdout 'this CPU has no counters'

cat >mine.json <<'END'
{ "format": 1, "cases": [
  { "id": "core/mine/group", "about": "AUX samples of a trace that is no snapshot.",
    "cpus": {"names": ["tiger-lake"]}, "steps": [
      {"open": "intel_pt//u", "aux_pages": 64},
      {"open": "instructions:u", "as": "sampler", "group": "trace", "data_pages": 4,
       "attr": {"sample_period": 700, "sample_type": ["AUX"], "aux_sample_size": 128}},
      {"run": {"instructions": 2000}} ] } ] }
END
expect 0 run mine.json --format json
jq -e '.cases[0] | .findings == ["pt-aux-sample-of-streamed-trace"] and (.failures[0] |
	.check == "warning" and .function == "pt_event_snapshot_aux" and
	any(.circumstances[]; . == "aux_sample"))' stdout >/dev/null || die "the cause is not told"

expect 0 run bts-stop-without-update --cpu skylake --log
holds stdout ' perf_event_open\(.*intel_bts'
holds stdout '^KNOWN bts/lifecycle/stop-without-update '
holds stdout '^  kernel/events/ring_buffer.c:[0-9]+ perf_aux_output_begin: WARNING'
eval "expect 0 $(sed -n 's/^  rerun: drypmu //p' stdout)"
holds stdout '^1 known, 0 errors$'

expect 0 run sibling-of-dropped-leader --sanitize --log
for line in '^  kernel/events/core.c:[0-9]+ .*heap-use-after-free' '^    from kernel/events/' \
	'^  allocated at kernel/events/core.c:[0-9]+ perf_event_alloc$' \
	'^  freed at kernel/events/core.c:[0-9]+ free_event_rcu$'; do
	holds stdout "$line"
done

# The kernel's own parser counts a known finding as skipped, and a failure as failed.
tar -x -f "$DRYPMU_KERNEL" --strip-components=1 --wildcards '*/tools/testing/kunit'
jq '.cases[0] |= (.id = "core/mine/refused" | .steps = [.steps[0] + {expect: "EINVAL"}])' mine.json \
	>refused.json
# parse STATUS SUMMARY
parse() {
	mv stdout results.ktap
	status=0
	python3 tools/testing/kunit/kunit.py parse results.ktap >stdout 2>stderr || status=$?
	[ $status = "$1" ] || die "kunit.py exits with $status"
	holds stdout "Testing complete. Ran $2"
}
expect 0 run mine.json pt/psb/first-start --cpu tiger-lake --format ktap
parse 0 '2 tests: passed: 1, skipped: 1'
expect 1 run mine.json refused.json --format ktap
parse 1 '2 tests: failed: 1, skipped: 1'
