# SPDX-License-Identifier: GPL-2.0-only
print_fates = executable('print-fates', 'print-fates.c', gcov_sources,
  '../../common/launcher.c', paths_source, link_with: kernel_build, dependencies: conformance_dep)
test('line fates', find_program('fates.sh'), args: print_fates, suite: 'tools', timeout: 120)

foreach name : ['report', 'suite']
  test('coverage ' + name, find_program(name + '.sh'), args: [drypmu, new_kernel],
    depends: make_patch, suite: 'kernel', timeout: 900)
endforeach
