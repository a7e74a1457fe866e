# SPDX-License-Identifier: GPL-2.0-only
ibs_rig = static_library('ibs-rig', 'rig.c', mock_cpu, unit_main,
  include_directories: root, dependencies: check)

foreach name : ['ctl2', 'fetch', 'interrupt', 'msr', 'op', 'op_sample']
  test('ibs/' + name,
    executable('unit-ibs-' + name, name + '.c', include_directories: root,
      link_with: [ibs_rig, models], dependencies: check),
    suite: 'unit', timeout: 120)
endforeach
