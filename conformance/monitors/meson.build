# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('accounts.c', 'aux_buffer.c', 'clock_samples.c', 'count_meaning.c',
  'count_page.c', 'counted.c', 'faults.c', 'hardware_counts.c', 'interrupted.c', 'lost.c',
  'notifications.c', 'privilege.c', 'read_format.c', 'record_origin.c', 'records.c',
  'sample_content.c', 'sample_fields.c', 'sample_period.c', 'sample_registers.c', 'scheduling.c',
  'side_band.c', 'sigtrap.c', 'software_counts.c', 'tally.c', 'throttling.c', 'times.c',
  'trace_coverage.c', 'trace_state.c', 'user_page.c', 'wakeups.c')
