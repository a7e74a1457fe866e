# SPDX-License-Identifier: GPL-2.0-only OR MIT
models_sources += files('caps.c', 'control.c', 'counters.c', 'events.c', 'layout.c', 'metrics.c',
  'msr.c', 'registers.c')
