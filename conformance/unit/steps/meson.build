# SPDX-License-Identifier: GPL-2.0-only
test('steps/step',
  executable('unit-steps-step', 'step.c', unit_main, dependencies: input_fixture),
  suite: 'unit', timeout: 120)
