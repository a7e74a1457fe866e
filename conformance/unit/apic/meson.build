# SPDX-License-Identifier: GPL-2.0-only
test('apic/lvt',
  executable('unit-apic-lvt', 'lvt.c', mock_cpu, unit_main, include_directories: root,
    link_with: models, dependencies: check),
  suite: 'unit')
