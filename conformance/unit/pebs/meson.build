# SPDX-License-Identifier: GPL-2.0-only
foreach name : ['arming', 'output', 'record']
  test('pebs/' + name,
    executable('unit-pebs-' + name, name + '.c', 'store.c',
      link_with: counters_rig, dependencies: [conformance_dep, check]),
    suite: 'unit')
endforeach
