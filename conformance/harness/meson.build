# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('allocation_failure.c', 'checkpoint.c', 'circumstances.c', 'claims.c',
  'enablement.c', 'ending.c', 'event_syntax.c', 'forks.c', 'harness.c', 'interval.c', 'log.c',
  'mappings.c', 'monitor.c', 'opened.c', 'pmu.c', 'read_call.c', 'reader.c', 'reading.c',
  'record.c', 'rewind.c', 'sample.c', 'sysfs.c', 'tasks.c', 'terms.c', 'user_call.c', 'workload.c')
