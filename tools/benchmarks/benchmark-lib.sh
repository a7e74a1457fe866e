# shellcheck shell=sh
# Sourced by the benchmarks, whose first arguments are DRYPMU, a tarball and MEASURE.

benchmarks=$(dirname "$(realpath "$0")")
measure=$(realpath "$3")
# shellcheck source=tools/tests/kernel-lib.sh
. "$benchmarks/../tests/kernel-lib.sh"

# median_of_three COMMAND...: the command prints a line that starts with seconds.
median_of_three() {
	for _ in 1 2 3; do
		"$@"
	done >trials
	sort -n trials | sed -n 2p
}

# median_pair BASELINE COMMAND...: each prints seconds and one more figure. They take turns, since
# a host's speed drifts. Prints the four figures of the turn with the median ratio, COMMAND's first.
median_pair() {
	baseline=$1
	shift
	for _ in 1 2 3 4 5; do
		"$baseline" >theirs
		"$@" >ours
		paste ours theirs
	done >trials
	awk '{ print $1 / $3, $0 }' trials | sort -g | sed -n '3s/^[^ ]* //p'
}

# timed ARGUMENT...: prints the seconds and peak KiB of drypmu, whose output stays in stdout.
timed() {
	"$measure" stdout "$drypmu" "$@"
}

# speed_case ID JQ-FILTER: makes case.json from that case of speed.json.
speed_case() {
	jq --arg id "$1" ".cases |= map(select(.id == \$id) | $2)" "$benchmarks/speed.json" >case.json
}
