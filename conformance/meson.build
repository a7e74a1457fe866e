# SPDX-License-Identifier: GPL-2.0-only
conformance_sources = []
subdir('input')
subdir('protocol')
subdir('harness')
subdir('monitors')
subdir('observe')
subdir('steps')
subdir('record')
subdir('generate')
subdir('pmus')
subdir('runner')
subdir('suite')

conformance_libraries = [sim, models]
conformance = static_library('conformance', conformance_sources, include_directories: root,
  c_args: no_lto, link_with: conformance_libraries, dependencies: [glib, cjson, libipt],
  install: true, install_dir: private_dir)
conformance_dep = declare_dependency(include_directories: root,
  link_with: [conformance, conformance_libraries], dependencies: [glib, cjson, libipt])

runner = executable('drypmu-runner', 'runner/main.c', dependencies: conformance_dep,
  install: true, install_dir: private_dir)

subdir('unit')
