# SPDX-License-Identifier: GPL-2.0-only
suite_sample = static_library('suite_sample', 'sample.c', dependencies: input_fixture)

foreach name : ['execution', 'explanation', 'judge', 'known', 'outcome', 'report', 'selection',
    'vector']
  test('suite/' + name,
    executable('test-' + name, unit_main, name + '.c',
      link_with: suite_sample, dependencies: input_fixture),
    suite: 'unit', timeout: 120)
endforeach
