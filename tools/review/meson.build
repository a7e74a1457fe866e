command_sources += files('assess.c', 'behaviour.c', 'counted_kernel.c', 'failures.c',
  'first_difference.c', 'fixes.c', 'hunks.c', 'model.c', 'output.c', 'review.c', 'sysfs.c',
  'timeline.c', 'units.c', 'walk.c')
subdir('report')
