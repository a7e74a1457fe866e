# SPDX-License-Identifier: GPL-2.0-only
process_sources = files('environment.c', 'limit.c', 'output.c', 'relay.c', 'sandbox.c', 'spawn.c',
  'temp_cleaner.c', 'usage.c', 'view.c', 'watchdog.c')
