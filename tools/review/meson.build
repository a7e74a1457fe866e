# SPDX-License-Identifier: GPL-2.0-only
command_sources += files('assess.c', 'baseline.c', 'behaviour.c', 'contrast.c', 'failures.c',
  'fixes.c', 'hunks.c', 'model.c', 'output.c', 'published.c', 'review.c', 'stage.c', 'symptom.c',
  'timeline.c', 'transcript.c', 'walk.c', 'warnings.c')
subdir('report')
