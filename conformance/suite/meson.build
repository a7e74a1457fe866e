# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('choice.c', 'description.c', 'disputes.c', 'execution.c',
  'explanation.c', 'failure.c', 'format_json.c', 'format_junit.c', 'format_ktap.c', 'format_tap.c',
  'format_text.c', 'judge.c', 'known.c', 'outcome.c', 'pairing.c', 'pool.c', 'report.c',
  'selection.c', 'unused.c', 'vector.c')
