VERSION := 0.1.0
BUILD ?= build
PREFIX ?= /usr/local
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O2 -g

PACKAGES := libxxhash libcjson libpng libjpeg libwebp libwebpdemux libexif libisal \
	libavcodec libavformat libavutil libswscale libswresample \
	assimp pangocairo pangoft2 fontconfig poppler-glib librsvg-2.0

-include $(wildcard mk/packages-*.mk)

WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wno-psabi
# Contraction would make geometry depend on the instruction set. Neither -fno- flag changes a result; they let loops vectorise.
LANGUAGE := -std=c17 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd -pthread
INCLUDES := -Isrc -DFOLDREEL_VERSION='"$(VERSION)"' $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
LIBRARIES := -Wl,--as-needed $(shell pkg-config --libs $(PACKAGES)) -pthread -ldl -lm
COMPILE = $(CC) $(LANGUAGE) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP

SOURCES := $(sort $(shell find src -name '*.c'))
EMBEDDED := $(sort $(shell find $(wildcard shaders scenes) LICENSE -type f ! -name LICENSE))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out src/cli/main.c,$(SOURCES))) $(BUILD)/embedded.o
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/test_*.c)))
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))

UPPER = $(shell echo $(1) | tr a-z A-Z)
KINDS := $(call UPPER,$(patsubst src/objects/%/kind.c,%,$(filter src/objects/%/kind.c,$(SOURCES))))
COMMANDS := $(call UPPER,$(patsubst src/cli/command_%.c,%,$(filter src/cli/command_%.c,$(SOURCES))))
INCLUDES += '-DEACH_KIND(X)=$(foreach n,$(KINDS),X($(n)_KIND))' '-DEACH_COMMAND(X)=$(foreach n,$(COMMANDS),X($(n)_COMMAND))'

.PHONY: all test test-unit test-cli tidy clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/foldreel

$(BUILD)/foldreel: $(BUILD)/src/cli/main.o $(BUILD)/libfoldreel.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/libfoldreel.a: $(OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/src/%.o: src/%.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(WARNINGS) -c -o $@ $<

$(BUILD)/tests/%.o: tests/%.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -Wall -Wno-psabi -c -o $@ $<

$(BUILD)/embedded.o: scripts/embed $(EMBEDDED)
	@mkdir -p $(@D)
	@LC_ALL=C scripts/embed $(EMBEDDED) > $(BUILD)/embedded.c
	@$(COMPILE) -c -o $@ $(BUILD)/embedded.c

$(UNIT_TESTS): %: %.o $(TEST_SUPPORT) $(BUILD)/libfoldreel.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(shell pkg-config --libs cmocka)

$(BUILD)/src/objects/kinds.o: $(wildcard src/objects/*/kind.c)
$(BUILD)/src/cli/main.o: $(wildcard src/cli/command_*.c)

# `make tidy FILES=...` runs the static analyser on some files alone.
tidy:
	clang-tidy --quiet $(FILES) -- $(LANGUAGE) $(INCLUDES)

test: test-unit test-cli

test-unit: $(UNIT_TESTS)
	@status=0; for test in $^; do $$test || status=1; done; exit $$status

test-cli: $(BUILD)/foldreel
	FOLDREEL=$(abspath $<) $(PYTHON) -m pytest

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
