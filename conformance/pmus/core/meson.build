# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('counts.c', 'hints.c', 'metrics.c', 'pmu.c', 'state.c')
conformance_sources += files('constraints.c', 'event_list.c', 'list_files.c', 'placement.c',
  'survey.c')
