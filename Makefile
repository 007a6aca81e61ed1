# Works with GNU make 3.81, which macOS ships.

PROGRAMS := fillit filler_vm game_engine filler_player filler_human bomb_server bomb_bot \
	tournament replay mapgen checkup
# Filler's scripts and visualizers look for players with this extension.
PLAYER := gridarena.filler

PREFIX ?= /usr/local
# Some shells pass on the tilde of `PREFIX=~/.local`, and the quotes below would keep it.
INSTALLED := $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
CARGO ?= cargo
RUSTC ?= rustc
CARGO_TARGET_DIR ?= target
export CARGO_TARGET_DIR

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
HOST := $(shell $(RUSTC) -vV 2>/dev/null | sed -n 's/^host: //p')
# Static programs run on any Linux, and start sooner. `make STATIC=` links them dynamically.
STATIC := $(if $(filter /%,$(shell cc -print-file-name=libc.a)),-C target-feature=+crt-static)
# Naming the target keeps those flags from the macros, which the compiler loads as libraries.
BUILD := RUSTFLAGS="$$RUSTFLAGS $(STATIC)" $(CARGO) build --release --locked --workspace --target $(HOST)
BUILT := $(CARGO_TARGET_DIR)/$(HOST)/release

MANUAL := $(CARGO_TARGET_DIR)/manual
DIST := $(CARGO_TARGET_DIR)/dist
PACKAGE := gridarena-$(VERSION)-$(HOST)
STAGE := $(DIST)/$(PACKAGE)

# The names left out are editors' litter, which would confuse make.
SOURCES := Cargo.toml Cargo.lock \
	$(shell find -L crates -type f ! -name '.*' ! -name '*[!A-Za-z0-9_.-]*')

.PHONY: all clean fclean re test bench lint demo play play-bomb play-filler dist install uninstall
# Cargo already uses every core, and `re` needs its steps in order.
.NOTPARALLEL:

all: $(PROGRAMS) $(PLAYER) $(MANUAL)

# A program named alone is built alone. Otherwise one run of cargo builds them side by side.
WANTED = $@
all: WANTED = $(PROGRAMS)

# Each appears whole, since a tournament may be about to run it.
$(PROGRAMS): $(SOURCES)
	@$(BUILD) $(addprefix --bin ,$(WANTED))
	install "$(BUILT)/$@" .$@.new
	mv -f .$@.new $@

# It is part of `all`, so that `sudo make install` needs no Rust.
$(MANUAL): $(SOURCES)
	@$(BUILD) --bin manual
	rm -rf "$@"
	"$(BUILT)/manual" "$@"

# It runs these.
checkup: | fillit mapgen game_engine

$(PLAYER): filler_player
	install $< $@

clean:
	$(CARGO) clean

fclean: clean
	rm -f $(PROGRAMS) $(PLAYER) filler.trace

re: fclean
	$(MAKE) all

test:
	$(CARGO) test --locked --workspace

# `make bench BENCH=filler_vm` runs one file of benches/. They time the programs that `make` ships.
bench: all
	GRIDARENA_PROGRAMS="$(CURDIR)" $(CARGO) bench --locked --package gridarena_benches --bench '$(or $(BENCH),*)'

lint:
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --workspace --all-targets -- -D warnings
	RUSTDOCFLAGS='-D warnings' $(CARGO) doc --locked --workspace --no-deps

# Into a pipe, `replay` prints just the last position.
demo: all
	@printf '\nfillit packs tetriminos into the smallest square.\n'
	./mapgen fillit --pieces 26 --seed 1 | ./fillit -
	@printf '\nFiller: the end of a game between the hard player (O) and the medium one (X).\n'
	./filler_vm -f maps/filler/map00 -s 1 --trace /dev/null \
		-p1 ./filler_player -p2 './filler_player --level medium' | ./replay | cat
	@printf '\nBomb: the end of a round between the hard bot and the medium one.\n'
	./bomb_server --listen 127.0.0.1:0 --lockstep --seed 1 --rounds 1 --record - \
		--bot './bomb_bot --name Hard' --bot './bomb_bot --level medium --name Medium' | ./replay | cat
	@printf '\nLeave out `| cat` to watch a game move by move, or run `make play` to join one.\n'

play:
	@printf 'Play Bomb or Filler? [B/f] '; read -r game; \
	case "$$game" in [fF]*) $(MAKE) play-filler ;; *) $(MAKE) play-bomb ;; esac

# The referee's exit status is the winner's number.
play-filler: filler_vm filler_player filler_human
	./filler_vm -q -t 0 --trace /dev/null -f maps/filler/map00 \
		-p1 ./filler_human -p2 './filler_player --level easy' || test $$? -le 2

play-bomb: bomb_server bomb_bot
	./bomb_server --map maps/bomb/arena.map --listen 127.0.0.1:0 --human --players 4 \
		--bot './bomb_bot --level medium --seed 1 --name Pip' \
		--bot './bomb_bot --level medium --name Moss' \
		--bot './bomb_bot --level hard --name Vex'

install: all
	mkdir -p "$(INSTALLED)/bin" "$(INSTALLED)/share/gridarena" "$(INSTALLED)/share/doc/gridarena"
	install $(PROGRAMS) $(PLAYER) "$(INSTALLED)/bin"
	cp -R maps docs/starters "$(INSTALLED)/share/gridarena"
	cp -R README.md CHANGELOG.md CONTRIBUTING.md LICENSE-APACHE LICENSE-MIT docs "$(INSTALLED)/share/doc/gridarena"
	cp -R "$(MANUAL)/." "$(INSTALLED)/share"

dist: all
	rm -rf "$(STAGE)"
	$(MAKE) install DESTDIR= PREFIX="$(STAGE)"
	tar -czf "$(STAGE).tar.gz" -C "$(DIST)" $(PACKAGE)

# A copy that is installed elsewhere tells which files are ours.
uninstall:
	copy=$$(mktemp -d) && $(MAKE) install DESTDIR= PREFIX="$$copy" && \
	(cd "$$copy" && find . -type f) | while read -r file; do rm -f "$(INSTALLED)/$$file"; done && \
	rm -rf "$$copy"
