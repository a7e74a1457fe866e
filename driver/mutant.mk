# SPDX-License-Identifier: GPL-2.0-only
# Builds ./runner again, in a copy of a plain build whose sources `drypmu mutate` changes. The code
# and its addresses are as runner.mk has them, but nothing will read the debugging information.

include drypmu/driver/runner.mk

KERNEL_CFLAGS += -g0
MODE_LINK_FLAGS += -Wl,--strip-debug

$(KERNEL_OBJECTS): | build/stripped

build/stripped:
	strip --strip-debug --preserve-dates $(wildcard $(KERNEL_OBJECTS))
	touch $@
