# SPDX-License-Identifier: GPL-2.0-only
report_samples = static_library('report_samples', 'sample.c', report_sources,
  include_directories: root, dependencies: conformance_dep)
write_samples = executable('write-samples', 'write-samples.c', link_with: report_samples,
  include_directories: root, dependencies: conformance_dep)

foreach name : ['page', 'text']
  test('report-' + name,
    executable('test-' + name, unit_main, name + '.c', link_with: report_samples,
      include_directories: root, dependencies: [check, conformance_dep]),
    suite: 'unit', timeout: 120)
endforeach

test('text in XML and JSON', find_program('formats.sh'), args: drypmu, suite: 'tools')
test('report in a reply', find_program('reply.sh'), args: write_samples, suite: 'tools')
test('report in Chromium', find_program('browser.sh'), args: write_samples, suite: 'tools',
  timeout: 300)
