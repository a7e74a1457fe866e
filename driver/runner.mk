# SPDX-License-Identifier: GPL-2.0-only
# Builds ./runner in a work folder that holds
#   src/      a private view of the kernel tree
#   drypmu/   this folder, the headers it includes, and drypmu's libraries in lib/
# and gains obj/ (kbuild's output) and build/. Paths are relative, so that a work folder can
# be copied and stay up to date.

DRIVER := drypmu/driver
.DEFAULT_GOAL := all
include $(DRIVER)/library-files.mk

.DELETE_ON_ERROR:
.PHONY: all tidy FORCE
MAKEFLAGS += --no-builtin-rules

all: runner

# Gives PERF_FILES and ARC_FILES_*, and in obj/ a file of flags for each.
include $(DRIVER)/kbuild/configure.mk

# The kernel does not compile at -O0. The pattern makes an uninitialised variable misbehave.
KERNEL_CFLAGS = -include $(DRIVER)/overlay/prelude.h -O1 -fdebug-prefix-map="$$PWD"=. -pipe \
	-fasynchronous-unwind-tables -ftrivial-auto-var-init=pattern -mgeneral-regs-only
OVERLAY := -I$(DRIVER)/overlay
WARNINGS := -Wall -Wextra $(if $(WERROR),-Werror)
# Kernel callbacks have fixed prototypes and kernel macros mix signs, as kbuild itself allows.
SHIM_FLAGS = -I$(DRIVER)/libc -Idrypmu -Ibuild $(WARNINGS) -Werror=int-conversion \
	-Wno-unused-parameter -Wno-sign-compare -Wno-pointer-sign -Wno-missing-field-initializers
HOST_FLAGS := -std=gnu11 -D_GNU_SOURCE -Idrypmu $(WARNINGS)

# These define services under the names of every release.
build/shim/releases/%.o $(DRIVER)/releases/%.tidy: SHIM_FLAGS += -Wno-missing-prototypes \
	-Wno-missing-declarations

ARC_OBJECTS := $(foreach isa,arcv2 arc700,$(ARC_FILES_$(isa):%=build/%.$(isa).o))
# In link order, which is that of their initcalls at each level: an architecture comes first.
PERF_OBJECTS := $(ARC_OBJECTS) $(PERF_FILES:%=build/%.o)
LIBRARY_OBJECTS := $(patsubst src/%,build/%.o,$(wildcard $(LIBRARY_FILES:%=src/%)))
SHIM_SOURCES := $(sort $(wildcard $(addprefix $(DRIVER)/,services/*.c releases/*.c interface/*.c)))
HOST_SOURCES := $(sort $(wildcard $(DRIVER)/host/*.c))
KERNEL_OBJECTS := $(PERF_OBJECTS) $(LIBRARY_OBJECTS) \
	$(SHIM_SOURCES:$(DRIVER)/%=build/shim/%.o) build/shim/services/hooks.S.o
HOST_OBJECTS := $(HOST_SOURCES:$(DRIVER)/%=build/%.o)
LIBRARY_FOLDER := build/bare
LIBRARIES = $(addprefix $(LIBRARY_FOLDER)/,libconformance.a libsim.a libmodels.a)
RECIPE := $(DRIVER)/runner.mk $(wildcard $(DRIVER)/modes/*)

# A mode adds to the flags for the code under test, for the shim, and for linking.
MODE := plain
include $(DRIVER)/modes/$(MODE).mk

# These run in user mode without a trap, so one that escaped its hook would read the host.
UNHOOKED := cpuid|rdtscp?|rdpid|rdpmc|pushfq?|popfq?

# Each architecture defines these hooks; services/callchain.c calls the right one.
callchain_hooks = -Dperf_callchain_kernel=$(1)_callchain_kernel \
	-Dperf_callchain_user=$(1)_callchain_user

$(PERF_OBJECTS): EXTRA_FLAGS += -fsanitize-coverage=trace-pc -DDRYPMU_INTERRUPT_POINTS $(MODE_FLAGS)
$(filter build/arch/x86/%,$(PERF_OBJECTS)): EXTRA_FLAGS += $(call callchain_hooks,x86) \
	-Dinsn_init=shim_insn_init -Dinsn_decode=shim_insn_decode
$(ARC_OBJECTS): OVERLAY := -I$(DRIVER)/overlay-arc $(OVERLAY)
$(ARC_OBJECTS): EXTRA_FLAGS += $(call callchain_hooks,$(subst .,,$(suffix $(basename $@))))

# The warnings stay beside the object, where a review compares them with the base's.
define compile
mkdir -p $(@D)
$(CC) $(OVERLAY) @$(word 2,$^) $(KERNEL_CFLAGS) $(EXTRA_FLAGS) -MMD -c $< -o $@ \
	2>$@.warnings; status=$$?; cat $@.warnings >&2; exit $$status
objdump -d --no-show-raw-insn $@ | awk -v file=$< \
	'/^Disassembly/ { live = !/altinstr_replacement/ } \
	 live && $$2 ~ /^($(UNHOOKED))$$/ { print file ": unhooked " $$2; found = 1 } \
	 END { exit found }'
endef

$(filter %.c.o,$(PERF_OBJECTS)): build/%.o: src/% obj/%.flags $(RECIPE)
	$(compile)

# ARC's ISA is decided at compile time. The profile picks one of the two to boot.
build/%.arcv2.o: src/% obj/%.arcv2.flags $(RECIPE)
	$(compile)

build/%.arc700.o: src/% obj/%.arc700.flags $(RECIPE)
	$(compile)

build/%.c.o: src/%.c obj/drypmu.c.flags $(RECIPE)
	$(compile)

# The instruction decoder's tables.
build/arch/x86/lib/inat.c.o: EXTRA_FLAGS += -Ibuild
build/arch/x86/lib/inat.c.o: build/inat-tables.c
build/inat-tables.c: src/arch/x86/tools/gen-insn-attr-x86.awk src/arch/x86/lib/x86-opcode-map.txt
	mkdir -p $(@D)
	LC_ALL=C awk -f $^ >$@

build/%.S.o: src/%.S obj/drypmu.S.flags $(RECIPE)
	mkdir -p $(@D)
	$(CC) $(OVERLAY) @$(firstword $(wildcard obj/$*.S.flags) $(word 2,$^)) -MMD -c $< -o $@

build/releases.h: $(DRIVER)/probe-release $(wildcard $(shell sh $(DRIVER)/probe-release --files))
	mkdir -p build
	sh $< >$@.new
	$(keep_if_same)

# A feature that the tree had before its patches still counts, so that to lose it is a failure.
build/features.h: FORCE
	mkdir -p build
	{ sh $(DRIVER)/probe-features && cat /dev/null $(wildcard drypmu/earlier-features); } | \
		sort -u | sed 's/.*/"&",/' >$@.new
	$(keep_if_same)

build/shim/interface/syscalls.c.o $(DRIVER)/interface/syscalls.c.tidy: build/features.h

# The shim's warnings are for its own lines, so the kernel's headers count as the system's.
build/shim.flags: obj/drypmu.c.flags
	mkdir -p build
	sed 's/^-I/-isystem /' $< >$@

build/shim/%.c.o: $(DRIVER)/%.c build/shim.flags build/releases.h $(RECIPE) $(wildcard $(DRIVER)/fit/*)
	mkdir -p $(@D)
	WERROR=$(WERROR) sh $(DRIVER)/fit/compile $< $@ \
		$(CC) $(OVERLAY) @build/shim.flags $(KERNEL_CFLAGS) $(SHIM_FLAGS) $(MODE_SHIM_FLAGS)

build/shim/%.S.o: $(DRIVER)/%.S $(RECIPE)
	mkdir -p $(@D)
	$(CC) -c $< -o $@

build/host/%.c.o: $(DRIVER)/host/%.c $(RECIPE)
	mkdir -p $(@D)
	$(CC) $(HOST_FLAGS) $(MODE_SHIM_FLAGS) -O2 -g -MMD -c $< -o $@

# The event lists are linked in, since a runner sees no tree in the sandbox and outlives its build.
LISTS_FOLDER := src/tools/perf/pmu-events/arch/x86
LISTS := $(sort $(wildcard $(LISTS_FOLDER)/mapfile.csv $(LISTS_FOLDER)/*/*.json))

build/event-lists.names: FORCE
	mkdir -p build
	echo $(LISTS:$(LISTS_FOLDER)/%=%) >$@.new
	$(keep_if_same)

build/event-lists: $(DRIVER)/pack-event-lists build/event-lists.names $(LISTS)
	sh $< $(LISTS_FOLDER) <$(word 2,$^) >$@

build/host/event_lists.S.o: $(DRIVER)/host/event_lists.S build/event-lists
	mkdir -p $(@D)
	$(CC) -c $< -o $@

# What perf still uses, and had a definition before the patches: see tools/kernel/linking.c.
list_lost = nm -u $(PERF_OBJECTS) | awk 'FILENAME == ARGV[1] { missing[$$1] } \
	FILENAME == ARGV[2] { earlier[$$2] } \
	FILENAME == "-" && $$2 in missing && $$2 in earlier { print $$2 }' \
	build/renames drypmu/earlier-symbols - >build/lost

# Kernel names clash with the C library's, so only the interface stays global. What is still
# undefined, and is not drypmu's own, is a service that the shim lacks: see host/missing.c.
build/kernel.o: $(KERNEL_OBJECTS) obj/files.mk $(addprefix $(DRIVER)/,library-files.mk kernel.ld list-missing)
	ld -r -z noexecstack -T $(DRIVER)/kernel.ld $(KERNEL_OBJECTS) -o build/incomplete.o
	readelf -sW build/incomplete.o | sh $(DRIVER)/list-missing build/renames >build/missing.s
	$(if $(wildcard drypmu/earlier-symbols),$(list_lost))
	$(CC) -c build/missing.s -o build/missing.o
	objcopy --redefine-syms=build/renames --wildcard -G linux_interface -G 'host_*' \
		build/incomplete.o $@

build/bare/%.a: drypmu/lib/%.a
	mkdir -p $(@D)
	objcopy --strip-debug $< $@

runner: build/kernel.o $(HOST_OBJECTS) build/host/event_lists.S.o $(LIBRARIES)
	$(CC) -no-pie -Wl,-z,now $(MODE_LINK_FLAGS) build/missing.o $^ \
		$$(pkg-config --libs glib-2.0 libcjson) -lipt -o $@.new
	mv $@.new $@

# The shim has to use the kernel's reserved names and parameter lists.
SHIM_TIDY := --checks=-bugprone-reserved-identifier,-misc-unused-parameters

tidy: $(SHIM_SOURCES:%=%.tidy) $(HOST_SOURCES:%=%.tidy)

$(SHIM_SOURCES:%=%.tidy): %.tidy: build/shim.flags build/releases.h
	clang-tidy --quiet --config-file=$(TIDY_CONFIG) $(SHIM_TIDY) $* -- -std=gnu11 \
		-fshort-wchar -mno-sse $(OVERLAY) $$(grep -E '^-(nostdinc|i|D)' $< | tr -d '\\') \
		-include $(DRIVER)/overlay/prelude.h $(SHIM_FLAGS)

$(HOST_SOURCES:%=%.tidy): %.tidy:
	clang-tidy --quiet --config-file=$(TIDY_CONFIG) $* -- $(HOST_FLAGS)

# In place of -MP, whose rules take make twice as long to read: a file may be gone.
src/%: ;
obj/%: ;

-include $(KERNEL_OBJECTS:.o=.d) $(HOST_OBJECTS:.o=.d)
