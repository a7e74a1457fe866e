command_sources += files('baseline.c', 'comparison.c', 'instance.c', 'job_spec.c', 'line_map.c',
  'object_code.c', 'plan.c', 'site.c', 'transcript.c', 'warnings.c')
