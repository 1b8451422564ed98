VERSION := 0.1.0
BUILD ?= build
PREFIX ?= /usr/local
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O2 -g

PACKAGES := libxxhash libcjson libpng libjpeg libwebp libwebpdemux libexif libisal zlib \
	libavcodec libavformat libavutil libswresample \
	assimp pangocairo pangoft2 fontconfig poppler-glib librsvg-2.0

WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wno-psabi -Wno-pass-failed
# Contraction would make geometry depend on the instruction set. Neither -fno- flag changes a result; they let loops vectorise.
LANGUAGE := -std=c17 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd -pthread
INCLUDES := -Isrc -DFOLDREEL_VERSION='"$(VERSION)"' $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
LIBRARIES := -Wl,--as-needed $(shell pkg-config --libs $(PACKAGES)) -pthread -ldl -lm
# The sanitizers wrap C++ exceptions, which assimp throws, only if the C++ library is there from the start.
LIBRARIES += $(if $(findstring -fsanitize,$(CFLAGS)),-Xlinker --no-as-needed -l:libstdc++.so.6)
COMPILE = $(CC) $(LANGUAGE) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP

SOURCES := $(sort $(shell find src -name '*.c'))
EMBEDDED := $(sort $(shell find $(wildcard shaders scenes) LICENSE -type f ! -name LICENSE))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out src/cli/main.c,$(SOURCES))) $(BUILD)/embedded.o
C_FILES = $(shell find src tests scripts -name '*.[ch]')
SHELL_FILES = $(shell grep -rlIE '^.!/(usr/)?bin/(env )?(ba)?sh' .ci scripts tests packaging docs) packaging/foldreel.bash
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/test_*.c)))
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))

# Libraries that are loaded on first use, where scripts/defer knows the processor. `make DEFERRED=` links them all.
ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine)),)
DEFERRED ?= avcodec avformat avutil swresample assimp poppler-glib rsvg-2 pangocairo-1.0 pangoft2-1.0 pango-1.0 \
	fontconfig cairo gio-2.0 gobject-2.0
endif
LIBRARY_PATHS := $(patsubst -L%,-B%,$(filter -L%,$(LIBRARIES)))
STAND_INS := $(if $(DEFERRED),$(BUILD)/deferred.o)

.PHONY: all test test-unit test-cli tidy lint format sanitize sanitize-threads bench gallery install dist deb clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/foldreel

$(BUILD)/foldreel: $(BUILD)/src/cli/main.o $(STAND_INS) $(BUILD)/libfoldreel.a
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/deferred.o: scripts/defer $(BUILD)/src/cli/main.o $(BUILD)/libfoldreel.a
	@scripts/defer "$(wordlist 2,3,$^)" $(foreach name,$(DEFERRED),$(shell $(CC) $(LIBRARY_PATHS) -print-file-name=lib$(name).so)) > $(BUILD)/deferred.s
	@$(CC) -c -o $@ $(BUILD)/deferred.s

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

# `make tidy FILES=...` runs the static analyser on some files alone.
FILES ?= $(filter %.c,$(C_FILES))
tidy:
	@printf '%s\n' $(FILES) | xargs -P "$$(nproc)" -I {} clang-tidy --quiet {} -- $(LANGUAGE) $(INCLUDES) -Wno-psabi 2>&1 \
		| { ! grep -v 'warnings\? generated\.$$'; }

lint: tidy
	clang-format --dry-run --Werror $(C_FILES)
	$(MAKE) BUILD=$(BUILD)/strict CFLAGS="-O2 -Werror" all
	scripts/check-layers
	shellcheck $(SHELL_FILES)
	black --quiet --check --diff scripts tests
	flake8 scripts tests
	mypy --cache-dir=$(BUILD)/mypy scripts/benchmarks

format:
	clang-format -i $(C_FILES)
	black --quiet scripts tests

# Clang builds these, so the pinned geometry hashes also hold the two compilers to the same bits.
# The leak checker's guess at the thread-local storage of loaded libraries crashes it now and then, so that is off.
sanitize:
	ASAN_OPTIONS=intercept_tls_get_addr=0 LSAN_OPTIONS=suppressions=$(abspath tests/leaks.supp):print_suppressions=0 \
		$(MAKE) CC=clang BUILD=$(BUILD)/address CFLAGS="-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all" test

sanitize-threads:
	$(MAKE) CC=clang BUILD=$(BUILD)/thread CFLAGS="-O1 -g -fsanitize=thread" all
	TSAN_OPTIONS=halt_on_error=1:ignore_noninstrumented_modules=1 \
		FOLDREEL=$(abspath $(BUILD)/thread/foldreel) $(PYTHON) -m pytest tests/cli/test_bundled.py tests/cli/test_repeatable.py

bench:
	scripts/bench

gallery: $(BUILD)/foldreel
	$< schema --markdown > docs/reference.md
	for script in docs/pictures/*.sh; do FOLDREEL=$(abspath $<) sh -e $$script || exit; done

$(BUILD)/foldreel.1: $(BUILD)/foldreel packaging/make-manual
	packaging/make-manual $(abspath $<) > $@

install: $(BUILD)/foldreel $(BUILD)/foldreel.1
	install -D $< "$(DESTDIR)$(PREFIX)/bin/foldreel"
	install -D -m 644 $(BUILD)/foldreel.1 "$(DESTDIR)$(PREFIX)/share/man/man1/foldreel.1"
	install -D -m 644 packaging/foldreel.bash "$(DESTDIR)$(PREFIX)/share/bash-completion/completions/foldreel"
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/share/doc/foldreel" README.md CHANGELOG.md LICENSE
	cp -R --no-preserve=mode docs scenes "$(DESTDIR)$(PREFIX)/share/doc/foldreel"

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=foldreel-$(VERSION)/ -o $(BUILD)/foldreel-$(VERSION).tar.gz HEAD

deb: $(BUILD)/foldreel $(BUILD)/foldreel-linked
	packaging/build-deb $(BUILD) $(VERSION)

# With every library linked, so that dpkg-shlibdeps sees them.
$(BUILD)/foldreel-linked: $(BUILD)/src/cli/main.o $(BUILD)/libfoldreel.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

test: test-unit test-cli

test-unit: $(UNIT_TESTS)
	@status=0; for test in $^; do $$test || status=1; done; exit $$status

test-cli: $(BUILD)/foldreel
	FOLDREEL=$(abspath $<) $(PYTHON) -m pytest

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
