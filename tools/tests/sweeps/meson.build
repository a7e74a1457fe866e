# SPDX-License-Identifier: GPL-2.0-only
test('sweeps', find_program('races.sh'), args: [drypmu, new_kernel],
  depends: make_patch, suite: 'kernel', timeout: 900)
test('sweeps-of-tasks', find_program('tasks.sh'), args: [drypmu, new_kernel],
  depends: make_patch, suite: 'kernel', timeout: 900)
