# SPDX-License-Identifier: GPL-2.0-only OR MIT
executable('embed-pt', 'embed-pt.c', dependencies: libdrypmu_dep)
install_data('embed-pt.c', install_dir: data_dir / 'examples')
