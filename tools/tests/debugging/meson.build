# SPDX-License-Identifier: GPL-2.0-only
# bisect.sh is part of the test "built tree", whose tree and build it uses.
test('gdb', find_program('gdb.sh'), args: [drypmu, new_kernel],
  depends: make_patch, suite: 'kernel', timeout: 900)
