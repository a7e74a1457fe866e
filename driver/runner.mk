# SPDX-License-Identifier: GPL-2.0-only
# Builds ./runner in a work folder that holds
#   src/      a private view of the kernel tree
#   drypmu/   this folder, the headers it includes, and drypmu's libraries in lib/
# and gains obj/ (kbuild's output) and build/. Paths are relative, so that a work folder can
# be copied and stay up to date.

DRIVER := drypmu/driver
.DEFAULT_GOAL := all
include $(DRIVER)/kernel-files.mk

.DELETE_ON_ERROR:
.PHONY: all tidy
MAKEFLAGS += --no-builtin-rules

all: runner

KBUILD = $(MAKE) --no-print-directory -C obj -f ../src/Makefile ARCH=x86 CC="$(CC)" HOSTCC="$(CC)"

obj/configured: $(DRIVER)/kernel.config
	mkdir -p obj
	cp $< obj/all.config
	rm -f obj/kernel/bounds.s
	+$(KBUILD) KCONFIG_ALLCONFIG=all.config allnoconfig
	+$(KBUILD) CONFIG_OBJTOOL= prepare
	touch $@

# Take kbuild's own flags, less those that tie code to the kernel's address, stack or folders.
# The file changes only if they do, so configuring again rebuilds no more than it must.
# Sites need only -g1, and more would be most of a link's work. But clang's code varies with the
# level, and its -g1 leaves out functions.
build/kbuild.flags: obj/configured $(DRIVER)/runner.mk
	mkdir -p build
	head -n 1 obj/kernel/.bounds.s.cmd | tr ' ' '\n' | \
		grep -E '^-(std=|[fmW])' | \
		grep -vE '^-(Wp,|Wframe-larger|fmacro-prefix|fverbose-asm|ftrivial|mcmodel)' | \
		grep -vE '^-(mpreferred-stack|mstack-align|fno-asynchronous-unwind)' >$@.new
	if grep -qx CONFIG_CC_IS_CLANG=y obj/.config; then echo -g2; else echo -g1; fi >>$@.new
	cmp -s $@.new $@ || mv $@.new $@

KERNEL_INCLUDES := \
	src/arch/x86/include obj/arch/x86/include/generated src/include obj/include \
	src/arch/x86/include/uapi obj/arch/x86/include/generated/uapi \
	src/include/uapi obj/include/generated/uapi
KERNEL_CPPFLAGS = -nostdinc -D__KERNEL__ -I$(DRIVER)/overlay \
	$(addprefix $(1) ,$(KERNEL_INCLUDES)) \
	-include linux/compiler-version.h -include linux/kconfig.h \
	-include $(DRIVER)/overlay/prelude.h
NAMES = -DKBUILD_MODFILE='"$(*F)"' -DKBUILD_BASENAME='"$(*F)"' -DKBUILD_MODNAME='"$(*F)"' \
	-D__KBUILD_MODNAME=kmod_drypmu
# The kernel does not compile at -O0. The pattern makes an uninitialised variable misbehave.
KERNEL_CFLAGS = @build/kbuild.flags -O1 -fdebug-prefix-map="$$PWD"=. -pipe \
	-fasynchronous-unwind-tables -ftrivial-auto-var-init=pattern -mgeneral-regs-only \
	$(NAMES)
WARNINGS := -Wall -Wextra $(if $(WERROR),-Werror)
# Kernel callbacks have fixed prototypes and kernel macros mix signs, as kbuild itself allows.
SHIM_FLAGS := $(call KERNEL_CPPFLAGS,-isystem) -I$(DRIVER)/libc -Idrypmu -Ibuild $(WARNINGS) \
	-Wno-unused-parameter -Wno-sign-compare -Wno-pointer-sign -Wno-missing-field-initializers
HOST_FLAGS := -std=gnu11 -D_GNU_SOURCE -Idrypmu $(WARNINGS)

objects = $(patsubst src/%,build/%.o,$(wildcard $(addprefix src/,$(1))))
ARC_OBJECTS := $(foreach isa,arcv2 arc700,build/$(ARC_FILE).$(isa).o)
PERF_FILES += $(filter-out $(PERF_FILES),$(shell sh $(DRIVER)/list-added))
PERF_OBJECTS := $(call objects,$(PERF_FILES)) $(ARC_OBJECTS)
SHIM_SOURCES := $(sort $(wildcard $(addprefix $(DRIVER)/,services/*.c releases/*.c interface/*.c)))
HOST_SOURCES := $(sort $(wildcard $(DRIVER)/host/*.c))
KERNEL_OBJECTS := $(PERF_OBJECTS) $(call objects,$(LIBRARY_FILES)) \
	$(SHIM_SOURCES:$(DRIVER)/%=build/shim/%.o) build/shim/services/hooks.S.o
HOST_OBJECTS := $(HOST_SOURCES:$(DRIVER)/%=build/%.o)
LIBRARY_FOLDER := build/bare
LIBRARIES = $(addprefix $(LIBRARY_FOLDER)/,libconformance.a libsim.a libmodels.a)
RECIPE := $(DRIVER)/runner.mk $(DRIVER)/kernel-files.mk $(wildcard $(DRIVER)/modes/*) \
	build/kbuild.flags

# A mode adds to the flags for the code under test, for the shim, and for linking.
MODE := plain
include $(DRIVER)/modes/$(MODE).mk

# These run in user mode without a trap, so one that escaped its hook would read the host.
UNHOOKED := cpuid|rdtscp?|rdpid|rdpmc|pushfq?|popfq?

$(PERF_OBJECTS): EXTRA_FLAGS += -fsanitize-coverage=trace-pc -DDRYPMU_INTERRUPT_POINTS $(MODE_FLAGS)

# The warnings stay beside the object, where a review compares them with the base's.
KEEP_WARNINGS = 2>$@.warnings; status=$$?; cat $@.warnings >&2; exit $$status

build/%.c.o: src/%.c $(RECIPE)
	mkdir -p $(@D)
	$(CC) $(call KERNEL_CPPFLAGS,-I) $(KERNEL_CFLAGS) $(EXTRA_FLAGS) -MMD -c $< -o $@ \
		$(KEEP_WARNINGS)
	objdump -d --no-show-raw-insn $@ | awk -v file=$< \
		'/^Disassembly/ { live = !/altinstr_replacement/ } \
		 live && $$2 ~ /^($(UNHOOKED))$$/ { print file ": unhooked " $$2; found = 1 } \
		 END { exit found }'

$(ARC_OBJECTS): build/$(ARC_FILE).%.o: src/$(ARC_FILE) $(RECIPE)
	mkdir -p $(@D)
	$(CC) -I$(DRIVER)/overlay-arc $(call KERNEL_CPPFLAGS,-I) $(KERNEL_CFLAGS) $(EXTRA_FLAGS) \
		$(ARC_FLAGS_$*) $(call callchain_hooks,$*) -MMD -c $< -o $@ $(KEEP_WARNINGS)

build/%.S.o: src/%.S $(RECIPE)
	mkdir -p $(@D)
	$(CC) $(call KERNEL_CPPFLAGS,-I) -D__ASSEMBLY__ -fno-PIE -MMD -c $< -o $@

build/releases.h: $(DRIVER)/probe-release $(wildcard $(shell sh $(DRIVER)/probe-release --files))
	mkdir -p build
	sh $< >$@.new
	cmp -s $@.new $@ || mv $@.new $@

build/shim/%.c.o: $(DRIVER)/%.c $(RECIPE) build/releases.h
	mkdir -p $(@D)
	$(CC) $(KERNEL_CFLAGS) $(SHIM_FLAGS) $(MODE_SHIM_FLAGS) -MD -c $< -o $@

build/shim/%.S.o: $(DRIVER)/%.S $(RECIPE)
	mkdir -p $(@D)
	$(CC) -c $< -o $@

build/host/%.c.o: $(DRIVER)/host/%.c $(RECIPE)
	mkdir -p $(@D)
	$(CC) $(HOST_FLAGS) $(MODE_SHIM_FLAGS) -O2 -g -MMD -c $< -o $@

# Kernel names clash with the C library's, so only the interface stays global. What is still
# undefined, and is not drypmu's own, is a service that the shim lacks: see host/missing.c.
build/kernel.o: $(KERNEL_OBJECTS) $(DRIVER)/kernel.ld $(DRIVER)/list-missing
	ld -r -z noexecstack -T $(DRIVER)/kernel.ld $(KERNEL_OBJECTS) -o build/incomplete.o
	readelf -sW build/incomplete.o | sh $(DRIVER)/list-missing build/renames >build/missing.s
	$(CC) -c build/missing.s -o build/missing.o
	objcopy --redefine-syms=build/renames --wildcard -G linux_interface -G 'host_*' \
		build/incomplete.o $@

build/bare/%.a: drypmu/lib/%.a
	mkdir -p $(@D)
	objcopy --strip-debug $< $@

runner: build/kernel.o $(HOST_OBJECTS) $(LIBRARIES)
	$(CC) -no-pie -Wl,-z,now $(MODE_LINK_FLAGS) build/missing.o $^ \
		$$(pkg-config --libs glib-2.0 libcjson) -lipt -o $@.new
	mv $@.new $@

# The shim has to use the kernel's reserved names and parameter lists.
SHIM_TIDY := --checks=-bugprone-reserved-identifier,-misc-unused-parameters

tidy: $(SHIM_SOURCES:%=%.tidy) $(HOST_SOURCES:%=%.tidy)

$(SHIM_SOURCES:%=%.tidy): %.tidy: build/kbuild.flags build/releases.h
	clang-tidy --quiet --config-file=$(TIDY_CONFIG) $(SHIM_TIDY) $* -- -std=gnu11 \
		-fshort-wchar -mno-sse $(SHIM_FLAGS) $(NAMES)

$(HOST_SOURCES:%=%.tidy): %.tidy:
	clang-tidy --quiet --config-file=$(TIDY_CONFIG) $* -- $(HOST_FLAGS)

# In place of -MP, whose rules take make twice as long to read: a file may be gone.
src/%: ;
obj/%: ;

-include $(KERNEL_OBJECTS:.o=.d) $(HOST_OBJECTS:.o=.d)
