# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('bias.c', 'circumstances.c', 'count.c', 'ctl2.c', 'engines.c',
  'filter.c', 'hints.c', 'lvt.c', 'nmi.c', 'period.c', 'pmu.c', 'sample.c', 'skid.c', 'source.c',
  'state.c', 'steps.c', 'throttle.c')
