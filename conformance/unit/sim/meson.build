# SPDX-License-Identifier: GPL-2.0-only
sim_recording = declare_dependency(
  link_with: static_library('sim_recording', 'recording.c', dependencies: [conformance_dep, check]),
  dependencies: [conformance_dep, check])

test('sim/machine',
  executable('unit-sim-machine', 'machine.c', unit_main, dependencies: sim_recording),
  suite: 'unit', timeout: 120)
