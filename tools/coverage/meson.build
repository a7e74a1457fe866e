# SPDX-License-Identifier: GPL-2.0-only
command_sources += files('capture.c', 'counters.c', 'counts.c', 'coverage.c', 'gcov.c', 'lcov.c',
  'lines.c', 'objects.c', 'outline.c', 'query.c', 'reach.c', 'table.c', 'tokens.c')
