# SPDX-License-Identifier: GPL-2.0-only
# Without the project's include path or libraries, as an outside decoder has neither.
decoder = executable('decode', 'decode.c', dependencies: libipt)
test('saved traces', find_program('registers.sh'), args: [drypmu, decoder], suite: 'tools',
  timeout: 120)
test('saved traces of drivers', find_program('drivers.sh'), args: [drypmu, new_kernel, decoder],
  depends: make_patch, suite: 'kernel', timeout: 900)
