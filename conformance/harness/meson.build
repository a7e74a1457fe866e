# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('allocation_failure.c', 'checkpoint.c', 'circumstances.c', 'ending.c',
  'event_syntax.c', 'forks.c', 'harness.c', 'log.c', 'monitor.c', 'opened.c', 'pmu.c', 'reader.c',
  'rewind.c', 'sample.c', 'sysfs.c', 'tasks.c', 'terms.c', 'workload.c')
