# SPDX-License-Identifier: GPL-2.0-only
subdir('report')

test('review/first_difference',
  executable('test-first-difference', unit_main, 'first_difference.c',
    '../../review/first_difference.c',
    include_directories: root, dependencies: [check, cjson, glib]),
  suite: 'unit')

test('review/units',
  executable('test-units', unit_main, 'units.c', '../../review/units.c',
    link_whole: kernel_fixture, link_with: kernel_build,
    dependencies: [check, conformance_dep]),
  suite: 'unit')

foreach name : ['example', 'series', 'blame', 'judge', 'reach']
  test('review ' + name, find_program(name + '.sh'), args: [drypmu, new_kernel],
    depends: make_patch, suite: name in ['series', 'reach'] ? 'slow' : 'kernel', timeout: 900)
endforeach
