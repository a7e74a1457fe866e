# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('counts.c', 'held.c', 'hints.c', 'names.c', 'pmu.c', 'state.c',
  'steps.c')
