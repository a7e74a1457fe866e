#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: shards.sh DRYPMU TARBALL. The JUnit and lcov files of shards merge into those of the whole.
set -eu
. "$(dirname "$0")/kernel-lib.sh"
. "$tests/coverage/tracefile-lib.sh"

set -- pt/psb/ pt/lifecycle/ --cpu skylake

cases_in() {
	xmllint --format "$1" | sed 's/ time="[^"]*"//' |
		awk '/<testcase/ { printf "\n%s", $0 } /<(skipped|failure|error)/ { printf " %s", $1 }' |
		sort
}

# Sorted, since lcov orders a tracefile in its own way.
counts_in() {
	awk '/^SF:/ { file = $0 } /^(DA|FNDA):/ { print file, $0 }' "$1" | sort
}

expect 0 run "$@" --format junit
mv stdout whole.xml
expect 0 coverage "$@" -o whole
for shard in 1 2; do
	expect 0 run "$@" --format junit --shard $shard/2
	mv stdout shard-$shard.xml
	expect 0 coverage "$@" -o shard-$shard --shard $shard/2
done
junitparser merge shard-*.xml merged.xml
merge merged.info shard-1/coverage.info shard-2/coverage.info

cases_in whole.xml >wanted
holds wanted '<skipped'
cases_in merged.xml | diff wanted - || die "the shards have other cases than the whole"
counts_in whole/coverage.info >wanted
holds wanted 'pt.c DA:[0-9]+,[1-9]'
counts_in merged.info | diff wanted - >differences ||
	die "the shards have other counts than the whole: $(head differences)"
if counts_in shard-1/coverage.info | cmp -s wanted -; then
	die "one shard has run everything"
fi
