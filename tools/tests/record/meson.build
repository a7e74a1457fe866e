# SPDX-License-Identifier: GPL-2.0-only
# At a fixed address, so that a run under valgrind and one on the host can be compared.
subject = executable('subject', 'subject.c', dependencies: dependency('threads'),
  c_args: ['-fno-optimize-sibling-calls', '-fno-pie'], link_args: ['-no-pie', '-Wl,-z,now'],
  override_options: ['optimization=1', 'b_pie=false', 'b_lto=false', 'b_coverage=false',
    'b_sanitize=none'])
single_step = executable('single-step', 'single-step.c')
loop = executable('loop', 'loop.S', link_args: ['-nostdlib', '-static'],
  override_options: ['b_pie=false', 'b_lto=false', 'b_coverage=false', 'b_sanitize=none'])

record_tests = ['branches', 'calls', 'exact', 'files', 'limits', 'options', 'precise', 'samples',
  'trouble']
foreach name : has_tracer ? record_tests : []
  test('record ' + name, find_program(name + '.sh'),
    args: [drypmu, new_kernel, subject, single_step, loop], suite: 'kernel', timeout: 900)
endforeach

test('record left out', find_program('left-out.sh'),
  args: [meson_program, meson.project_source_root()], suite: 'tools', timeout: 120)
test('tracer licence', find_program('licence.sh'),
  args: [meson.project_source_root(), cc.cmd_array()], suite: 'tools')
