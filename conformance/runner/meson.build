# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('case.c', 'debuggee.c', 'ending.c', 'kernel_main.c', 'pool.c',
  'protocol.c', 'runner.c', 'server.c')
