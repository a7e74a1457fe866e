# SPDX-License-Identifier: GPL-2.0-only
process_sources = files('environment.c', 'janitor.c', 'programs.c', 'relay.c', 'sandbox.c',
  'spawn.c')
