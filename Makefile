PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin

.PHONY: help play web site test test-slow lint format bench words books optima lock vendor types

help:  ## List these commands
	@sed -n 's/:.*## /\t/p' $(MAKEFILE_LIST) | grep -v MAKEFILE_LIST | expand -t 12

play:  ## Play in the terminal (options: ARGS="--board super")
	@$(PYTHON) run.py play $(ARGS)

web:  ## Play in the browser
	@$(PYTHON) run.py web $(ARGS)

site: .venv/.develops  ## Build the page as static files, in site/ (needs Node; see docs/reference/site.md)
	$(BIN)/python -m tools.site $(ARGS)

test:  ## Run the quick tests
	$(PYTHON) run.py test $(ARGS)

test-slow:  ## Run the other tests (needs Node and browsers; see docs/developing/README.md)
	$(PYTHON) run.py test -m slow $(ARGS)

lint: .venv/.develops node_modules/.installed  ## Check style and types (needs Node)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(NODE_BIN)/biome check --error-on-warnings
	$(NODE_BIN)/tsc --project tsconfig.json
	$(NODE_BIN)/tsc --project tsconfig.workers.json

format: .venv/.develops node_modules/.installed  ## Fix what style can be fixed
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(NODE_BIN)/biome check --write

bench: .venv/.develops  ## Run the benchmark (see docs/reference/speed.md)
	$(BIN)/python -m benchmarks $(ARGS)

words: .venv/.develops  ## Make the English word lists anew, from the scowl package and wordfreq
	$(BIN)/python -m tools.english_words
	$(BIN)/python -m tools.daily_words

books: .venv/.develops  ## Make the books that the adviser follows anew, from records/
	$(BIN)/python -m tools.books

optima: .venv/.develops  ## Solve and check what records/ lacks, and write the docs' tables from it
	$(BIN)/python -m tools.optima
	$(BIN)/python -m tools.check_records --new
	$(BIN)/python -m tools.tables

lock: .venv/.develops  ## Pin the versions for development anew
	PEGWISE_PLAIN=1 $(BIN)/uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--quiet --no-header --no-annotate --output-file requirements.lock

vendor: .venv/.develops node_modules/.installed  ## Copy Preact into the page anew (needs Node)
	$(BIN)/python -m tools.vendor

types: .venv/.develops  ## Write the page's types of the service's answers anew
	$(BIN)/python -m tools.answer_types

.venv/.develops: pyproject.toml requirements.lock
	@$(PYTHON) run.py develop
	@touch $@

node_modules/.installed: package.json package-lock.json
	@command -v npm >/dev/null || { echo "The checks of the page need Node and npm: install them."; exit 1; }
	npm ci --no-audit --no-fund --loglevel=error
	@touch $@
