# SPDX-License-Identifier: GPL-2.0-only
command_sources += files('console.c', 'gdb.c', 'run.c')
install_data('stop.gdb', install_dir: data_dir / 'tools/run')
