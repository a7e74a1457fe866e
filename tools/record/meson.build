# SPDX-License-Identifier: GPL-2.0-only
command_sources += files('event_list.c', 'filter.c', 'options.c', 'orphan_killer.c', 'output.c',
  'program.c', 'record.c', 'supervise.c', 'symbols.c')
subdir('tracer')
