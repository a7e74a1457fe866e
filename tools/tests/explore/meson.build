# SPDX-License-Identifier: GPL-2.0-only
foreach name, sources : {'next_case': explore_case_sources, 'case_state': explore_state_sources}
  test('explore/' + name,
    executable('test-' + name, unit_main, name + '.c', sources,
      dependencies: [check, conformance_dep],
      c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())),
    suite: 'unit')
endforeach

test('explore usage', find_program('usage.sh'), args: drypmu, suite: 'tools')
foreach name : ['planted', 'stock']
  test('explore ' + name, find_program(name + '.sh'), args: [drypmu, new_kernel],
    depends: make_patch, suite: 'kernel', timeout: 900)
endforeach
