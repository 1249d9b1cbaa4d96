# ARGS go to the program or the tests: make run ARGS=statue.obj, make test ARGS='-run Cut'.
GO ?= go
PROGRAM := sunder$(shell $(GO) env GOEXE)
export GO

.PHONY: run test lint build packages validator clean

run: build
	@sh scripts/run ./$(PROGRAM) $(ARGS)

test: validator
	@sh scripts/with-display $(GO) test ./... $(ARGS)

lint: packages
	@sh scripts/lint

build: packages
	@echo "Building $(PROGRAM); the first time takes a minute or two."
	@$(GO) build -o $(PROGRAM) .

packages:
	@sh scripts/install-packages

validator: packages
	@sh scripts/install-validator

clean:
	rm -rf build $(PROGRAM)
