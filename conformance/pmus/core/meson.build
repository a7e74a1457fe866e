# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('constraints.c', 'counts.c', 'event_list.c', 'hints.c', 'list_files.c',
  'metrics.c', 'placement.c', 'pmu.c', 'state.c', 'steps.c', 'survey.c')
