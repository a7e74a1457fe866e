# SPDX-License-Identifier: GPL-2.0-only
foreach name : ['hardware_counts']
  test('monitors/' + name,
    executable('unit-monitors-' + name, name + '.c', unit_main, dependencies: sim_recording),
    suite: 'unit', timeout: 120)
endforeach
