# SPDX-License-Identifier: GPL-2.0-only
site_source = files('site.c')
command_sources += files('console.c', 'early.c', 'gdb.c', 'options.c', 'run.c', 'saved_case.c',
  'saving.c', 'trace_index.c', 'trials.c') + site_source
install_data('stop.gdb', install_dir: data_dir / 'tools/run')
