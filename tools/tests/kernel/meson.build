# SPDX-License-Identifier: GPL-2.0-only
kernel_fixture = static_library('kernel_fixture', 'fixture.c',
  include_directories: root,
  dependencies: [check, glib])

# The fixture is a small kernel tree, which the tests of the layers below use too.
foreach path : ['kernel/eviction', 'kernel/kernel', 'kernel/mirror', 'kernel/patch',
    'kernel/repository', 'kernel/series', 'kernel/source', 'process/sandbox', 'process/spawn',
    'util/progress']
  test(path,
    executable('test-' + path.split('/')[1], unit_main, '..' / path + '.c',
      include_directories: root,
      link_whole: kernel_fixture,
      link_with: kernel_build,
      dependencies: [check, glib]),
    suite: 'unit',
    timeout: 300)
endforeach

test('setup', find_program('../kernel-setup.sh'), args: files('../../setup'), suite: 'unit')
