# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('boot.c', 'buffers.c', 'control.c', 'effort.c', 'events.c',
  'execute.c', 'expect.c', 'filters.c', 'interrupts.c', 'names.c', 'opening.c', 'options.c',
  'platform.c', 'registers.c', 'running.c', 'scheduling.c', 'step.c', 'sweep.c', 'sysfs.c',
  'values.c')
