# SPDX-License-Identifier: GPL-2.0-only
counters_rig = static_library('counters-rig', 'rig.c', mock_cpu, unit_main,
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [conformance_dep, check])

foreach name : ['counters', 'events', 'identities', 'laps', 'metrics', 'msr']
  test('counters/' + name,
    executable('unit-counters-' + name, name + '.c',
      link_with: counters_rig, dependencies: [conformance_dep, check]),
    suite: 'unit')
endforeach
