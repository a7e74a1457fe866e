# SPDX-License-Identifier: GPL-2.0-only
# Builds ./runner again, in a copy of a plain build whose sources `drypmu mutate` changes. The code
# and its addresses are as runner.mk has them, but nothing will read the debugging information,
# which is most of a link's work.

include drypmu/driver/runner.mk

override DEBUG := -g0
# The libraries may be read-only. They count lines only if they were built to.
MODE_LINK_FLAGS := -Wl,--strip-debug $(if $(shell grep -l __gcov_init $(LIBRARIES)),--coverage)

$(KERNEL_OBJECTS): | build/stripped

build/stripped:
	strip --strip-debug --preserve-dates $(wildcard $(KERNEL_OBJECTS))
	touch $@
