command_sources += files('bug.c', 'context.c', 'edit.c', 'mutant_build.c', 'mutant_test.c',
  'mutants.c', 'mutate.c', 'mutation.c', 'overlay.c', 'put_back.c', 'reach_cache.c', 'target.c')
