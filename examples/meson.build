# SPDX-License-Identifier: GPL-2.0-only OR MIT
foreach name : ['embed-pebs', 'embed-pt']
  executable(name, name + '.c', dependencies: libdrypmu_dep)
  install_data(name + '.c', install_dir: data_dir / 'examples')
endforeach
