# SPDX-License-Identifier: GPL-2.0-only
command_sources += files('next_case.c', 'corpus.c', 'explore.c', 'targets.c', 'generated_case.c',
  'interruption.c', 'generate_event.c', 'generate_machine.c', 'generate_step.c', 'experiment.c', 'results.c',
  'output_folder.c', 'first_failure.c', 'replay.c', 'case_state.c', 'search.c', 'shrink.c', 'simplify.c')
