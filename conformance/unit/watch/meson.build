# SPDX-License-Identifier: GPL-2.0-only
test('watch/digest',
  executable('unit-watch-digest', 'digest.c', unit_main,
    dependencies: [conformance_dep, check]),
  suite: 'unit')
