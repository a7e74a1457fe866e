# SPDX-License-Identifier: GPL-2.0-only
test('bench/event_syntax',
  executable('unit-bench-event_syntax', 'event_syntax.c', unit_main,
    dependencies: [conformance_dep, check]),
  suite: 'unit')
