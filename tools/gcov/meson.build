# SPDX-License-Identifier: GPL-2.0-only
gcov_sources = files('counters.c', 'counts.c', 'definitions.c', 'gcov.c', 'lines.c', 'objects.c',
  'outline.c', 'safe_read.c', 'tokens.c')
command_sources += gcov_sources + files('reach.c')
