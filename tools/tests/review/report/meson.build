# SPDX-License-Identifier: GPL-2.0-only
report_samples = static_library('report_samples', 'sample.c', report_sources,
  include_directories: root, dependencies: conformance_dep)

foreach name : ['page', 'text']
  test('review/report/' + name,
    executable('test-' + name, unit_main, name + '.c', link_with: report_samples,
      include_directories: root, dependencies: [check, conformance_dep]),
    suite: 'unit', timeout: 120)
endforeach
