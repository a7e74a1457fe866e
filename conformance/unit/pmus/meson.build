# SPDX-License-Identifier: GPL-2.0-only
test('pmus/table',
  executable('unit-pmus-table', 'table.c', unit_main, dependencies: [conformance_dep, check],
    c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())),
  suite: 'unit')

foreach path : ['bts/check', 'pt/packets', 'pt/psb_segment', 'pt/trace_check']
  test('pmus' / path,
    executable('unit-pmus-' + path.replace('/', '-'), path + '.c', unit_main,
      dependencies: sim_recording),
    suite: 'unit', timeout: 120)
endforeach
