# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('case.c', 'checkpoint.c', 'debuggee.c', 'ending.c', 'kernel_main.c',
  'outlet.c', 'pool.c', 'protocol.c', 'rewind.c', 'runner.c', 'server.c', 'worker.c')
