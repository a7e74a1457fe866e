# SPDX-License-Identifier: GPL-2.0-only
input_fixture = declare_dependency(
  link_with: static_library('input_fixture', 'fixture.c', dependencies: [conformance_dep, check]),
  dependencies: [conformance_dep, check])

foreach name : ['bit_list', 'catalog', 'document', 'dump', 'finding', 'shape']
  test('input/' + name,
    executable('test-' + name, unit_main, name + '.c', dependencies: input_fixture),
    suite: 'unit', timeout: 120)
endforeach
