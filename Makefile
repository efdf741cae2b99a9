PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
INSTALLED := .venv/installed
PAGES := app/static/index.html
# The second is for the build's own environment, which a newer pip keeps from the first.
TESTED := PIP_CONSTRAINT=constraints.txt PIP_BUILD_CONSTRAINT=constraints.txt

.PHONY: install demo serve test test-install lint format wheel constraints

install: $(INSTALLED)
	@$(MAKE) --silent $(PAGES)

# Installing also fetches the frontend's packages and builds the pages (see hatch_build.py).
$(INSTALLED): pyproject.toml constraints.txt frontend/package-lock.json | .venv
	$(TESTED) .venv/bin/python -m pip install --editable '.[dev]'
	touch $@

.venv:
	$(PYTHON) -m venv .venv

$(PAGES): $(shell find frontend/src frontend/index.html -type f)
	cd frontend && npm run build -- --logLevel warn

demo: install
	.venv/bin/surehand serve --demo

serve: install
	.venv/bin/surehand serve

test: install
	cd frontend && npm test
	.venv/bin/pytest --numprocesses=2 --dist=loadfile --no-loadscope-reorder

test-install: install
	$(TESTED) .venv/bin/pytest -m install tests/test_install.py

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
	$(TESTED) .venv/bin/python -m build --wheel

constraints: | .venv
	.venv/bin/python .ci/renew_constraints.py
	$(MAKE) lint test
