# SPDX-License-Identifier: GPL-2.0-only
foreach name : ['edit', 'mutation', 'overlay']
  test('mutate/' + name,
    executable('test-' + name, unit_main, name + '.c', '../../mutate' / name + '.c',
      '../../gcov/outline.c', '../../gcov/tokens.c',
      link_whole: kernel_fixture, link_with: kernel_build, dependencies: [check, conformance_dep]),
    suite: 'unit')
endforeach

test('mutate usage', find_program('usage.sh'), args: drypmu, suite: 'tools')
foreach name : ['bugs', 'mutants']
  test('mutate ' + name, find_program(name + '.sh'), args: [drypmu, new_kernel],
    depends: make_patch, suite: 'slow', timeout: 900)
endforeach
