# SPDX-License-Identifier: GPL-2.0-only
MODE_FLAGS :=
MODE_SHIM_FLAGS :=
# drypmu's own libraries count lines if Meson built them with b_coverage. gold is faster.
MODE_LINK_FLAGS = $(if $(shell grep -l __gcov_init drypmu/lib/libsim.a),--coverage)
MODE_LINK_FLAGS += $(if $(shell command -v ld.gold),-fuse-ld=gold)

# The ARC driver is mostly tables, indexed by numbers from the user and from the hardware. Without
# this, it would be luck whether a wrong index shows.
$(ARC_OBJECTS): EXTRA_FLAGS += -fsanitize=bounds
