#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: own-code.sh DRYPMU B_COVERAGE FOLDER, from Meson. Runs the suite, and reports which of
# drypmu's own lines have run since the build, in `meson test` too.
set -eu

drypmu=$1
folder=$3
if [ "$2" != true ]; then
	echo "This needs a build folder that was set up with -Db_coverage=true." >&2
	exit 2
fi

status=0
"$drypmu" run >/dev/null || status=$?

lcov() {
	command lcov --quiet --rc lcov_branch_coverage=1 "$@"
}

mkdir -p "$folder"
cd "$MESON_BUILD_ROOT"
# By name, as the tests' cache holds the kernel's counts.
set -- --directory models --directory sim --directory conformance --directory tools
lcov --capture --initial "$@" --output-file "$folder/built.info"
lcov --capture "$@" --output-file "$folder/run.info"
cd "$folder"
lcov --add-tracefile built.info --add-tracefile run.info --output-file all.info
lcov --extract all.info "$MESON_SOURCE_ROOT/*" --output-file own.info
lcov --remove own.info "$MESON_SOURCE_ROOT/conformance/unit/*" "$MESON_SOURCE_ROOT/tools/tests/*" \
	"$MESON_SOURCE_ROOT/tools/benchmarks/*" --output-file coverage.info
rm built.info run.info all.info own.info
genhtml --quiet --legend --branch-coverage --title drypmu --prefix "$MESON_SOURCE_ROOT" coverage.info
command lcov --rc lcov_branch_coverage=1 --summary coverage.info
echo "The report is $folder/index.html"
[ "$status" = 0 ] || echo "\`drypmu run\` exited with status $status." >&2
exit "$status"
