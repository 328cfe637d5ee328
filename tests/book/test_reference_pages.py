"""The reproduction record accounts for the whole ledger, and the API page for the whole library."""

import re
from pathlib import Path

from reference.comparisons import comparisons

import discrim as da
from discrim.sources import ledger

API = Path(__file__).parents[2] / "book" / "api.md"


def test_ledger_is_whole():
    assert len(ledger()) == 128
    assert sum(entry.count for entry in ledger().values()) == 1217


def test_results_are_counted_apart_from_input_data():
    inputs = {entry.id: entry.count for entry in ledger().values() if entry.is_input}
    assert sum(inputs.values()) == 499  # which leaves 718 results
    assert inputs["mowers.data"] + inputs["three_groups.data"] + inputs["masking.data"] == 135


def test_every_ledger_entry_is_compared_in_a_chapter():
    assert {comparison.id for comparison in comparisons()} == set(ledger())


def test_each_stand_in_and_nothing_else_records_its_claim():
    for comparison in comparisons():
        assert bool(comparison.claim) == (comparison.entry.match == "not_reproducible")


def test_api_page_lists_every_public_name():
    listed = re.findall(r"auto(?:function|class):: discrim\.([\w.]+)", API.read_text("utf-8"))
    plots = [f"plot.{name}" for name in da.plot.__all__ if callable(getattr(da.plot, name))]
    assert {*da.__all__, *plots} - set(listed) == set()
