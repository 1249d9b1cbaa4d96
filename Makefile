# ARGS go to the program or the tests: make run ARGS=statue.obj, make test ARGS='-run Cut'.
GO ?= go
PROGRAM := sunder$(shell $(GO) env GOEXE)
export GO

.PHONY: run test test-arm test-wasm test-wine test-bindings libsunder web lint soak cross same-bits bench tour pictures dist released build packages validator clean

run: build
	@sh scripts/run ./$(PROGRAM) $(ARGS)

test: validator
	@sh scripts/with-display $(GO) test ./... $(ARGS)

# Other systems' builds, under qemu-user, Node and Wine. For the first two, ARGS replace the list of packages.
test-arm test-wasm test-wine:
	@sh scripts/test-on $(@:test-%=%) $(ARGS)

# The C library, the npm package and the web page: built, linted and tested.
test-bindings:
	@sh scripts/test-bindings

libsunder:
	@sh scripts/libsunder

# Builds the web page into build/web, and serves it to this machine.
web:
	@sh scripts/web

lint: packages
	@sh scripts/lint

# The seeded player for 100,000 steps.
soak:
	@$(GO) test ./scene -run Soak -timeout 0 -v -soak.steps 100000

cross:
	@sh scripts/cross

# That every kind of processor gives the pinned results.
same-bits:
	@sh scripts/same-bits

# ARGS may name a model to time in place of the built-in statue, and JOBS some rows: make bench JOBS='ready threads'.
bench:
	@sh bench/peers/run $(ARGS)

tour: build
	@sh scripts/with-display ./$(PROGRAM) replay --tour --quality high --gif docs/tour.gif

pictures: build
	@sh scripts/with-display $(GO) run ./scripts/pictures ./$(PROGRAM) docs/pictures

dist:
	@sh scripts/dist

# The last release's examples, snippets and records, against this tree.
released: packages
	@sh scripts/released

build: packages
	@echo "Building $(PROGRAM); the first time takes a minute or two."
	@$(GO) build -o $(PROGRAM) .

packages:
	@sh scripts/install-packages

validator: packages
	@sh scripts/install-validator

clean:
	rm -rf build dist $(PROGRAM)
