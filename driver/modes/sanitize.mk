# SPDX-License-Identifier: GPL-2.0-only
include $(DRIVER)/modes/coverage.mk

# Of UBSan, the checks that Linux's own CONFIG_UBSAN offers, less alignment, which x86 forgives.
SANITIZERS := -fsanitize=address,bounds,shift,bool,enum,unreachable

MODE_FLAGS += $(SANITIZERS) -include $(DRIVER)/overlay/checked_copies.h
MODE_SHIM_FLAGS += -DDRYPMU_SANITIZE
# gcc's runtimes call the hooks of host/sanitizers.c only if they are linked in, as clang's are.
MODE_LINK_FLAGS += $(SANITIZERS) \
	$(if $(findstring clang,$(shell $(CC) --version)),,-static-libasan -static-libubsan)
