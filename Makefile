# Works with GNU make 3.81, which macOS ships.

PROGRAMS := fillit filler_vm game_engine filler_player filler_human bomb_server bomb_bot \
	tournament replay mapgen checkup
# Filler's scripts and visualizers look for players with this extension.
PLAYER := gridarena.filler

PREFIX ?= /usr/local
# Some shells pass on the tilde of `PREFIX=~/.local`, and the quotes below would keep it.
INSTALLED := $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
BINDIR := $(INSTALLED)/bin
MAPDIR := $(INSTALLED)/share/gridarena/maps
STARTERDIR := $(INSTALLED)/share/gridarena/starters
CARGO ?= cargo
CARGO_TARGET_DIR ?= target
export CARGO_TARGET_DIR

# The names left out are editors' litter, which would confuse make.
SOURCES := Cargo.toml Cargo.lock \
	$(shell find -L crates -type f ! -name '.*' ! -name '*[!A-Za-z0-9_.-]*')

.PHONY: all clean fclean re test bench lint demo play play-bomb play-filler install uninstall
# Cargo already uses every core, and `re` needs its steps in order.
.NOTPARALLEL:

all: $(PROGRAMS) $(PLAYER)

# A program named alone is built alone. Otherwise one run of cargo builds them side by side.
BUILD = $@
all: BUILD = $(filter-out fillit,$(PROGRAMS))

$(filter-out fillit,$(PROGRAMS)): $(SOURCES)
	@$(CARGO) build --release --locked --workspace $(addprefix --bin ,$(BUILD))
	install "$(CARGO_TARGET_DIR)/release/$@" $@

# Loading shared libraries takes longer than a small puzzle, so fillit goes without where it can.
STATIC = $(if $(filter /%,$(shell cc -print-file-name=libc.a)),-C target-feature=+crt-static)

fillit: $(SOURCES)
	@$(CARGO) rustc --release --locked --package fillit --bin fillit -- $(STATIC)
	install "$(CARGO_TARGET_DIR)/release/$@" $@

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

# `make bench BENCH=filler_vm` runs one file of benches/.
bench:
	$(CARGO) bench --locked --workspace --bench '$(or $(BENCH),*)'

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
	mkdir -p "$(BINDIR)" "$(MAPDIR)" "$(STARTERDIR)"
	install $(PROGRAMS) $(PLAYER) "$(BINDIR)"
	cp -R maps/. "$(MAPDIR)"
	cp -R docs/starters/. "$(STARTERDIR)"

uninstall:
	rm -f $(foreach program,$(PROGRAMS) $(PLAYER),"$(BINDIR)/$(program)")
	find maps -type f | while read -r map; do rm -f "$(MAPDIR)/$${map#maps/}"; done
	(cd docs/starters && find . -type f) | while read -r file; do rm -f "$(STARTERDIR)/$$file"; done
