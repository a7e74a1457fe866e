# SPDX-License-Identifier: GPL-2.0-only
property_support = static_library('property_support',
  'history.c', 'legal.c', 'legal_pt.c', 'property.c', 'test_machine.c', 'walk.c',
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [conformance_dep, check])

foreach name : ['cycles', 'decoding', 'faults', 'loops', 'silicon', 'splits']
  test('properties/' + name,
    executable('unit-properties-' + name, name + '.c', unit_main,
      link_with: [property_support, pt_silicon], dependencies: [conformance_dep, check]),
    suite: 'unit', timeout: 120)
endforeach
