# SPDX-License-Identifier: GPL-2.0-only
test('sandbox', find_program('sandbox.sh'), args: [drypmu, new_kernel],
  depends: make_patch, suite: 'kernel', timeout: 900)
