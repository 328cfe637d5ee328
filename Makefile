# Every step is a plain Python command, so each also works without make.

ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

# The paper size of the PDFs: a4 or letter.
PAPER ?= a4

RUN := $(BIN)/python -m
READY := .venv/installed
PYTEST := $(RUN) pytest -n auto --maxprocesses 8 --dist loadfile
JUPYTER := $(RUN) book._tools.handouts.notebooks

# make would pass over a mistyped setting, such as CHAPTER=3, and do something else.
SETTINGS := CHAPTERS CHROMIUM COPIES NOTEBOOKS PAPER PROBLEMS PYTHON SEED SET
TYPED := $(foreach name,$(.VARIABLES),$(if $(findstring command line,$(origin $(name))),$(name)))
ifneq ($(filter-out $(SETTINGS),$(TYPED)),)
$(error There is no setting $(filter-out $(SETTINGS),$(TYPED)). Choose from $(SETTINGS))
endif

.PHONY: book handouts problems test test-published lab edit refresh lint bench

# The site, with the student handouts, the labs and their archive. Without --all, a
# second build would skip a page that had a warning, and pass.
book: $(READY)
	$(BIN)/jupyter-book build . --all -W -n --keep-going -q
	$(RUN) book._tools.handouts site --paper $(PAPER)
	@echo "Open _build/html/index.html"

# The course pack, in _build/handouts.
handouts: book
	$(RUN) book._tools.handouts pack --paper $(PAPER)

# A different paper for each student, with keys, in _build/problems. See book/instructors.md.
problems: $(READY)
	@$(RUN) book._tools.papers --copies="$(COPIES)" --seed="$(SEED)" --paper="$(PAPER)" \
		--set="$(SET)" --chapters="$(CHAPTERS)" --problems="$(PROBLEMS)"

# The workers already fill the cores, so each gets one BLAS thread.
test test-published: export OPENBLAS_NUM_THREADS := 1
test test-published: export OMP_NUM_THREADS := 1

# The library, its docstrings, and every notebook against its stored output.
test: $(READY)
	$(PYTEST)

# The site in Chromium, the PDFs, and the notebooks in JupyterLab.
test-published: handouts
	$(JUPYTER) write --folder _build/reader
	$(PYTEST) tests/published

# The reader's edition and the labs, in JupyterLab. They are kept in notebooks/.
lab: $(READY)
	$(JUPYTER) read

# The source notebooks, for authors.
edit: $(READY)
	$(JUPYTER) edit

# Run the notebooks and store their output. For one: make refresh NOTEBOOKS=book/03-salmon.ipynb
refresh: $(READY)
	$(BIN)/python book/_tools/refresh.py $(NOTEBOOKS)

lint: $(READY)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

bench: $(READY)
	$(BIN)/python tests/benchmarks/bench.py $(or $(SEED),1)

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('This needs Python 3.11 or later. Name one, as in: make book PYTHON=python3.13')"
	$(PYTHON) -m venv .venv
	$(RUN) pip install --quiet -r requirements.txt -e .
	@$(BIN)/python -c "from pathlib import Path; Path('$@').touch()"
