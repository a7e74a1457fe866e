# SPDX-License-Identifier: GPL-2.0-only
arc_rig = static_library('arc-rig', 'rig.c', mock_cpu, unit_main,
  include_directories: root, dependencies: check)

foreach name : ['auxiliary', 'conditions', 'interrupt', 'pct']
  test('arc/' + name,
    executable('unit-arc-' + name, name + '.c', include_directories: root,
      link_with: [arc_rig, models], dependencies: check),
    suite: 'unit')
endforeach
