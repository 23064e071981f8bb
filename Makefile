PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
LINKS := $(VENV)/links
PACKAGES := catalog cli errors export inference ingest migrations pipeline web

export PIP_DISABLE_PIP_VERSION_CHECK := 1

.PHONY: demo test lint types links models

demo: export SEMCAT_HOME := $(CURDIR)/.demo
demo: export SEMCAT_DATABASE_URL :=
demo: $(VENV)/installed
	$(BIN)/semcat scan examples
	$(BIN)/semcat tree
	@echo "To go on with this catalog: . $(BIN)/activate; export SEMCAT_HOME='$(SEMCAT_HOME)'"

test: $(VENV)/installed-for-tests $(VENV)/checkers/installed
	$(BIN)/pytest -n 2 --dist loadfile

lint: $(VENV)/installed-for-tests links
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PYTHONPATH=$(LINKS) $(BIN)/lint-imports --no-cache

types: $(VENV)/installed-for-tests links
	MYPYPATH=$(LINKS) $(BIN)/mypy -p semcat

# The checkers cannot follow pyproject.toml's folder mapping, so a folder of links spells it out.
links: | $(BIN)/python
	mkdir -p $(LINKS)/semcat
	touch $(LINKS)/semcat/__init__.py
	ln -sf $(addprefix "$(CURDIR)"/,$(PACKAGES)) $(LINKS)/semcat/

# Refits the shipped models, or only those named in ONLY. See docs/models.md.
models: $(VENV)/installed-for-tests
	$(if $(DATA),,$(error Name the folder of data sets: make models DATA=folder))
	$(BIN)/pip install --quiet --requirement models/requirements.txt
	$(BIN)/python -m models.refit "$(DATA)" $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-for-tests: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet torch==2.13.0 --editable '.[torch,test]'
	touch $@

# The tools that check the exports pin libraries that semcat needs newer, so they live apart.
$(VENV)/checkers/installed: tests/export/checkers.txt | $(BIN)/python
	$(PYTHON) -m venv $(VENV)/checkers
	$(VENV)/checkers/bin/pip install --quiet --no-compile --requirement $<
	touch $@
