# SPDX-License-Identifier: GPL-2.0-only
# fuzz.sh compiles it again, with clang. This is for the warnings and for clang-tidy.
static_library('fuzzed_parsers', 'parsers.c', dependencies: conformance_dep,
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()))

fuzz = [meson.project_build_root(), 'vector dump event diff']
test('fuzz', find_program('fuzz.sh'), args: [fuzz, '-seed=1', '-runs=5000'], depends: drypmu,
  suite: 'tools', timeout: 600)
benchmark('fuzz', find_program('fuzz.sh'), args: [fuzz, '-max_total_time=600'], depends: drypmu,
  timeout: 0)
