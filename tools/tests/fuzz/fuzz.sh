#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: fuzz.sh BUILD-FOLDER "PARSER..." [LIBFUZZER-OPTION]...
# Fuzzes each of the parsers vector, dump, event and diff that is named, under ASan and UBSan. An
# input that breaks one is saved in BUILD-FOLDER.
set -eu

here=$(dirname "$(realpath "$0")")
top=${here%/tools/*}
build=$(realpath "$1")
parsers=$2
shift 2

. "$(dirname "$0")/../lib.sh"

echo 'int LLVMFuzzerTestOneInput;' | clang -x c - -fsanitize=fuzzer,address 2>/dev/null ||
	skip "there is no clang with libFuzzer; tools/setup --tests installs it"

# Only the parsers are compiled again; all that they refer to comes from the build.
# shellcheck disable=SC2046 # flags
clang -std=c11 -D_GNU_SOURCE -DSOURCE_ROOT="\"$top\"" -I"$top" -g -O1 -o fuzzer \
	-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all "$here/parsers.c" \
	"$top"/conformance/input/*.c "$top"/conformance/steps/*.c \
	"$top/conformance/suite/vector.c" "$top/conformance/suite/unused.c" \
	"$top/conformance/harness/event_syntax.c" "$top"/tools/patches/diff*.c \
	"$top/tools/util/paths.c" -I"$build" "$build/tools/kernel/libkernel_build.a" \
	"$build/conformance/libconformance.a" "$build/sim/libsim.a" "$build/models/libmodels.a" \
	$(pkg-config --cflags --libs glib-2.0 libcjson) -lipt

# Files of one case each, from all over the suite.
seed_vector() {
	jq -c '.cases | [.[0], .[length / 2 | floor], .[-1]][] | {format: 1, cases: [.]}' \
		"$top"/vectors/pt/*.json "$top"/vectors/bts/*.json "$top"/vectors/ibs/*.json \
		"$top"/vectors/arc/*.json "$top"/vectors/core/*.json | split -l 1 -a 3 - vector/
}

seed_event() {
	jq -r '.. | .open? // empty' "$top"/vectors/*/*.json | sort -u | while read -r event; do
		count=$((count + 1))
		printf %s "$event" >"event/$count"
	done
	printf 'config1:0,3-7' >event/format
}

seed_dump() {
	cp "$top"/vectors/cpus/*.json "$here"/seeds/*.txt dump
}

seed_diff() {
	cp "$here"/seeds/*.diff diff
}

count=0
for parser in $parsers; do
	mkdir "$parser"
	"seed_$parser"
	G_SLICE=always-malloc ./fuzzer --parser="$parser" -artifact_prefix="$build/fuzz-$parser-" \
		-max_len=8192 -timeout=10 "$@" "$parser" 2>log || {
		tail -n 60 log
		exit 1
	}
	echo "$parser: $(grep DONE log)"
done
