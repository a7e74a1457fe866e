# SPDX-License-Identifier: GPL-2.0-only OR MIT
models_sources = files('apic/lvt.c', 'capability.c', 'identity.c',
  'port.c', 'register.c')
subdir('arc')
subdir('bts')
subdir('counters')
subdir('ibs')
subdir('pt')

models = static_library('models', models_sources, include_directories: root,
  install: true, install_dir: private_dir)
