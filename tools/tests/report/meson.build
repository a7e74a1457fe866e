# SPDX-License-Identifier: GPL-2.0-only
write_samples = executable('write-samples', 'write-samples.c', link_with: report_samples,
  include_directories: root, dependencies: conformance_dep)

test('text in XML and JSON', find_program('formats.sh'), args: drypmu, suite: 'tools')
test('report in a reply', find_program('reply.sh'), args: write_samples, suite: 'tools')
test('report in Chromium', find_program('browser.sh'), args: write_samples, suite: 'tools',
  timeout: 300)
