# SPDX-License-Identifier: GPL-2.0-only
foreach name : ['amd', 'architectural', 'lbr']
  test('lbr/' + name,
    executable('unit-lbr-' + name, name + '.c',
      link_with: counters_rig, dependencies: [conformance_dep, check]),
    suite: 'unit')
endforeach
