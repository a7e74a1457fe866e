command_sources += files('baseline.c', 'stage.c', 'symptom.c', 'transcript.c', 'warnings.c')
