# SPDX-License-Identifier: GPL-2.0-only
pt_silicon = static_library('pt-silicon', 'figures.c', 'packets.c', 'rules.c',
  include_directories: root, dependencies: [glib, libipt])

test('pt/silicon/rules',
  executable('unit-pt-silicon-rules', 'rules_test.c', include_directories: root,
    link_with: [pt_rig, pt_silicon, models], dependencies: [check, glib, libipt]),
  suite: 'unit', timeout: 120)
test('pt/silicon/recorded',
  executable('unit-pt-recorded', 'recorded.c', include_directories: root,
    link_with: pt_silicon, dependencies: [glib, libipt]),
  suite: 'unit', timeout: 120)
