# SPDX-License-Identifier: GPL-2.0-only
counters_rig = static_library('counters-rig', 'rig.c', mock_cpu, unit_main,
  include_directories: root, dependencies: check)

foreach name : ['counters', 'msr']
  test('counters/' + name,
    executable('unit-counters-' + name, name + '.c', include_directories: root,
      link_with: [counters_rig, models], dependencies: check),
    suite: 'unit')
endforeach
