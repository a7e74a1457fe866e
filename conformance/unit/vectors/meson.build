# SPDX-License-Identifier: GPL-2.0-only
test('vectors/cpus',
  executable('unit-vectors-cpus', 'cpus.c', unit_main, dependencies: [conformance_dep, check],
    c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())),
  suite: 'unit', timeout: 120)
