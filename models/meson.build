# SPDX-License-Identifier: GPL-2.0-only OR MIT
models_sources = files('apic/lvt.c', 'capability.c', 'identity.c', 'microarchitecture.c',
  'port.c', 'register.c')
subdir('arc')
subdir('bts')
subdir('counters')
subdir('ibs')
subdir('lbr')
subdir('pebs')
subdir('pt')

models = static_library('models', models_sources, include_directories: root, c_args: no_lto,
  install: not meson.is_subproject(), install_dir: private_dir)

# Static only: callers own the structs, so a shared library's ABI would change with every model.
libdrypmu = static_library('drypmu', objects: models.extract_all_objects(recursive: false),
  install: not meson.is_subproject())
libdrypmu_dep = declare_dependency(link_with: libdrypmu, include_directories: root)
meson.override_dependency('libdrypmu', libdrypmu_dep)

if not meson.is_subproject()
  headers = run_command('find', meson.current_source_dir(), '-name', '*.h', '-printf', '%P ',
    check: true)
  foreach header : headers.stdout().split()
    install_headers(header, subdir: 'drypmu/models', preserve_path: true)
  endforeach
  import('pkgconfig').generate(libdrypmu, name: 'libdrypmu', filebase: 'libdrypmu',
    subdirs: 'drypmu', 
    description: 'Cycle-level models of the PMUs of Intel, AMD and ARC cores')
endif
