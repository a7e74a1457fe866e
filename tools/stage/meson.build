command_sources += files('baseline.c', 'plan.c', 'stage.c', 'symptom.c', 'transcript.c',
  'warnings.c')
