# SPDX-License-Identifier: GPL-2.0-only
sim = static_library('sim',
  files('describe.c', 'entry.c', 'execute.c', 'foreign.c', 'loop.c', 'machine.c', 'memory.c',
    'msr.c', 'program.c', 'registers.c', 'thread.c', 'unit.c', 'units/apic.c', 'units/arc.c',
    'units/bts.c', 'units/counters.c', 'units/ibs.c', 'units/lbr.c', 'units/pebs.c', 'units/pt.c',
    'varied_data.c'),
  include_directories: root, c_args: no_lto, install: true, install_dir: private_dir)

# The shim is compiled at run time, against these headers.
foreach folder : ['sim', 'models']
  install_subdir(meson.project_source_root() / folder, install_dir: data_dir)
endforeach
