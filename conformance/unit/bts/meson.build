# SPDX-License-Identifier: GPL-2.0-only
bts_rig = static_library('bts-rig', 'rig.c', mock_cpu, unit_main,
  include_directories: root, dependencies: check)

foreach name : ['bts', 'buffer', 'msr']
  test('bts/' + name,
    executable('unit-bts-' + name, name + '.c', include_directories: root,
      link_with: [bts_rig, models], dependencies: check),
    suite: 'unit')
endforeach
