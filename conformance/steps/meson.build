# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('attributes.c', 'boot.c', 'buffers.c', 'control.c', 'effort.c',
  'events.c', 'execute.c', 'expect.c', 'expect_event.c', 'filters.c', 'interrupts.c', 'names.c',
  'opening.c', 'options.c', 'platform.c', 'registers.c', 'running.c', 'scheduling.c', 'settings.c',
  'step.c', 'sweep.c', 'sysfs.c', 'task_calls.c', 'values.c')
