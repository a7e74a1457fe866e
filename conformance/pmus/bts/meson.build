# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('area.c', 'check.c', 'flow.c', 'hints.c', 'pmu.c', 'recording.c',
  'scope.c', 'state.c', 'steps.c')
