command_sources += files('bug.c', 'campaign.c', 'edit.c', 'hunt.c', 'mutant_build.c', 'mutate.c',
  'mutation.c', 'overlay.c', 'put_back.c', 'sample.c', 'target.c',
  'visits.c')
