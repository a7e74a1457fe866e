# SPDX-License-Identifier: GPL-2.0-only
command_sources += files('breed.c', 'corpus.c', 'explore.c', 'fields.c', 'generated_case.c',
  'interruption.c', 'invent_event.c', 'invent_machine.c', 'invent_step.c', 'lab.c', 'ledger.c',
  'output_folder.c', 'reading.c', 'replay.c', 'scene.c', 'search.c', 'shrink.c', 'simplify.c')
