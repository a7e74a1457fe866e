# SPDX-License-Identifier: GPL-2.0-only
foreach name : ['event_syntax', 'forks']
  test('bench/' + name,
    executable('unit-bench-' + name, name + '.c', unit_main,
      dependencies: [conformance_dep, check]),
    suite: 'unit')
endforeach
