# SPDX-License-Identifier: GPL-2.0-only
mock_cpu = files('mock_cpu.c')

foreach name : ['capability', 'clock', 'identity', 'register']
  test('models/' + name,
    executable('unit-models-' + name, name + '.c', unit_main, include_directories: root,
      link_with: models, dependencies: check),
    suite: 'unit')
endforeach
