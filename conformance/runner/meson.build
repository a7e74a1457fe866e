# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('pool.c', 'protocol.c', 'runner.c', 'server.c')
