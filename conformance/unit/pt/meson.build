# SPDX-License-Identifier: GPL-2.0-only
pt_rig = static_library('pt-rig', 'listing.c', 'rig.c', 'scenario.c', mock_cpu, unit_main,
  include_directories: root, dependencies: [check, glib, libipt])

foreach name : ['buffer', 'enables', 'event', 'flow', 'last_ip', 'msr', 'output',
                'power', 'psb', 'pt', 'timing', 'topa', 'vmx']
  test('pt/' + name,
    executable('unit-pt-' + name, name + '.c', include_directories: root,
      link_with: [pt_rig, models], dependencies: [check, libipt]),
    suite: 'unit', timeout: 120)
endforeach

subdir('silicon')
