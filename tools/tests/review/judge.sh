#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: judge.sh DRYPMU TARBALL. A known finding hides no new bug, and a review says what a patch
# does to one.
set -eu
. "$(dirname "$0")/review-lib.sh"

make_patches added-leak added-warning counts-every-nmi half-a-fix other-symptom

# The stock kernel warns in this case too, at another line.
warns=bts/lifecycle/stop-without-update
expect 1 review added-warning.patch --only $warns --cpu skylake -o report
says stdout 'FAIL bts/lifecycle/stop-without-update .*bts.c:[0-9]+ bts_event_stop: WARNING'
rerun 1
holds stdout 'bts_event_stop: WARNING'
holds stdout 'known finding bts-stop-without-update'

expect 1 review added-leak.patch --only pt/memory/first-aux-page -o report
says stdout 'New failures: 1 .*pt_event_destroy: left after the last close'

# A race that the stock kernel has at a few seeds, and with the patch at all.
cat >race.json <<'END'
{ "format": 1, "cases": [
  { "id": "ibs/review/race", "about": "Two sources of NMIs, which seldom meet.",
    "cpus": {"names": ["zen2"]}, "steps": [
      {"open": "ibs_op//", "cpu": 1, "attr": {"sample_period": 4096}},
      {"open": "cycles", "as": "counter", "cpu": 1, "attr": {"sample_period": 3420}},
      {"run": {"nmis": 3}} ] } ] }
END
seed=0
until grep -q '^1 known' stdout && [ $seed != 0 ]; do
	seed=$((seed + 1))
	[ $seed -lt 200 ] || die "no seed has the race"
	expect 0 run race.json --seed $seed
done
for seed in $seed $((seed + 1)); do
	expect 1 run race.json --seed "$seed" --patch counts-every-nmi.patch
	says stdout 'known finding ibs-nmi-counted-twice, but (it shows at|without the patch)'
done
expect 1 review counts-every-nmi.patch --only race.json -o report
rerun 1

# The second patch is judged on top of the first, in its rerun line too.
jq '.cases = [.cases[] | select(.id == "pt/review/refused") | .steps[0].expect = "ENODEV"]' \
	"$here/cases.json" >wrong.json
expect 1 review half-a-fix.patch other-symptom.patch --only ibs-throttle-counts-twice \
	--only pt-aux-sample-of-streamed-trace --only wrong.json -o report
part 1
says part 'Verdict: .*fixes 1 known finding in some cases only'
says part 'in some cases only: 1 ibs-throttle-counts-twice: .*fetch-refresh-count.* but not in .*fetch-throttle'
says part 'the base has too: 1 .* in pt/review/refused '
says part 'New failures: none'
part 2
says part 'another symptom: 1 pt-aux-sample-of-streamed-trace: .* no longer: .*WARNING now: .*BUG'
says part 'rerun: .* --base-patch report/01-.* --patch report/02-'
rerun 1
