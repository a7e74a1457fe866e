# SPDX-License-Identifier: GPL-2.0-only
explore_parts = {
  'next_case': ['next_case.c', 'corpus.c', 'generate_event.c', 'generate_machine.c', 'generate_step.c',
    'case_state.c', 'simplify.c', 'generated_case.c'],
  'case_state': ['case_state.c', 'generated_case.c'],
}
foreach name, parts : explore_parts
  sources = []
  foreach part : parts
    sources += '../../explore' / part
  endforeach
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
