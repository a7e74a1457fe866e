# SPDX-License-Identifier: GPL-2.0-only
test('sweeps', find_program('races.sh'), args: [drypmu, new_kernel], suite: 'kernel', timeout: 900)
