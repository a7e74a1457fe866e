# SPDX-License-Identifier: GPL-2.0-only
print_status = executable('print-line-status', 'print-line-status.c', gcov_sources,
  '../../common/launcher.c', paths_source, link_with: kernel_build, dependencies: conformance_dep)
test('line status', find_program('line-status.sh'), args: print_status, suite: 'tools', timeout: 120)

foreach name : ['report', 'suite']
  test('coverage ' + name, find_program(name + '.sh'), args: [drypmu, new_kernel],
    depends: make_patch, suite: 'kernel', timeout: 900)
endforeach
