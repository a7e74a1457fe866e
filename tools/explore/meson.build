# SPDX-License-Identifier: GPL-2.0-only
explore_state_sources = files('case_state.c', 'state_buffers.c', 'state_events.c', 'state_tasks.c',
  'generated_case.c')
explore_case_sources = explore_state_sources + files('next_case.c', 'corpus.c', 'simplify.c',
  'generate_buffer.c', 'generate_call.c', 'generate_event.c', 'generate_filter.c',
  'generate_machine.c', 'generate_setting.c', 'generate_step.c', 'generate_task.c',
  'generate_work.c')
command_sources += explore_case_sources + files('explore.c', 'targets.c', 'interruption.c',
  'experiment.c', 'results.c', 'output_folder.c', 'first_failure.c', 'replay.c', 'search.c',
  'shrink.c')
