# SPDX-License-Identifier: GPL-2.0-only
test('site',
  executable('test-site', unit_main, 'site.c', site_source,
    include_directories: root, dependencies: [check, cjson, glib, libdw],
    c_args: ['-g', '-fno-optimize-sibling-calls'], link_args: '-no-pie',
    override_options: ['b_lto=false', 'b_pie=false']),
  suite: 'unit')

test('usage', find_program('usage.sh'), args: drypmu, suite: 'tools', timeout: 120)
test('install', find_program('install.sh'),
  args: [find_program('meson').full_path(), meson.project_build_root()], depends: drypmu,
  suite: 'tools', timeout: 120)

# The suite, area by area, on each of Debian's kernels. Both are listed when Meson configures.
areas = run_command('list-areas.sh', meson.project_source_root() / 'vectors', check: true)
tarballs = run_command('sh', '-c', 'ls /usr/src/linux-source-*.tar.xz', check: false)
kernels = {}
foreach tarball : tarballs.stdout().split()
  kernels += {tarball.split('-')[-1].split('.tar')[0]: ['--kernel', tarball]}
endforeach
if kernels == {}
  kernels = {'$DRYPMU_KERNEL': []}
endif

foreach name, kernel : kernels
  foreach area : areas.stdout().split()
    # The first to start builds the runner while the others wait.
    test(area + ' on ' + name, drypmu, args: ['run', area + '/', '--all-cpus', kernel],
      suite: 'vectors', timeout: 900)
  endforeach
endforeach
