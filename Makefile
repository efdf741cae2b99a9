PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
INSTALLED := .venv/installed
PAGES := app/static/index.html

.PHONY: install demo serve test test-install lint format wheel

install: $(INSTALLED)
	@$(MAKE) --silent $(PAGES)

# Installing also fetches the frontend's packages and builds the pages (see hatch_build.py).
$(INSTALLED): pyproject.toml frontend/package-lock.json
	test -d .venv || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --editable '.[dev]'
	touch $@

$(PAGES): $(shell find frontend/src frontend/index.html -type f)
	cd frontend && npm run build -- --logLevel warn

demo: install
	.venv/bin/surehand serve --demo

serve: install
	.venv/bin/surehand serve

test: install
	.venv/bin/pytest --numprocesses=2 --dist=loadfile --no-loadscope-reorder

test-install: install
	.venv/bin/pytest -m install tests/test_install.py

lint: install
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	cd frontend && npm run lint && npm run typecheck

format: install
	.venv/bin/ruff check --fix .
	.venv/bin/ruff format .
	cd frontend && npx prettier --write .

wheel: install
	.venv/bin/python -m build --wheel
