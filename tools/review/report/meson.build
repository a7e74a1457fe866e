# SPDX-License-Identifier: GPL-2.0-only
report_sources = files('changes.c', 'chart.c', 'mail.c', 'page.c', 'page_diff.c', 'text.c',
  'timeline.c', 'wording.c') + markup_source
report_sources += custom_target(input: 'page.css', output: 'page_css.c', capture: true,
  command: [find_program('embed.sh'), 'page_css', '@INPUT@'])
command_sources += report_sources
