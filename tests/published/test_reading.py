"""Searching, saving, copying and reading on a phone, from file:// and from a server."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=30_000)  # A busy machine is no failure.

FIRST_RESULT = """query => { const [first] = search(query);
  return first && `${first.page.url}#${first.part.id}` }"""


@pytest.fixture(scope="module", params=["file", "http"])
def root(request, site):
    """The address of the top of the site."""
    if request.param == "file":
        yield site.resolve().as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


def test_search_leads_with_the_definition_and_lands_on_it(page, root):
    page.goto(f"{root}/book/notation.html")
    page.keyboard.press("Control+k")
    page.keyboard.type("Box's M\n")
    first = page.locator("#search-passages li").first
    expect(first).to_contain_text("Defined here")
    expect(first.locator("mark").first).to_contain_text("Box’s")
    first.locator("a").click()
    page.wait_for_url("**/03-salmon.html#*")
    page.evaluate("() => settled")
    expect(page.locator(":target")).to_contain_text("Box’s")
    expect(page.locator(":target")).to_be_in_viewport(ratio=0.9)


def test_every_term_in_the_index_is_found_first_where_it_is_defined(open_page):
    entries = open_page("terms").evaluate("""() => [...document.querySelectorAll(".terms p:has(a)")]
      .map(line => [line.firstChild.data.replace(/, $/, ""), line.querySelector("a").hash])""")
    assert len(entries) > 50
    page = open_page("../search")
    astray = "terms => terms.filter(term => !search(term)[0]?.defines)"
    assert page.evaluate(astray, [term for term, _ in entries]) == []


def test_forms_of_a_term_lead_to_the_same_passage(open_page):
    page = open_page("../search")
    for chapter, *forms in [
        ["03", "Box’s M", "Box's M", "boxs m", "box m"],
        [
            "04",
            "cross-validation",
            "cross validation",
            "Crossvalidation",
            "what is cross-validation",
        ],
        ["04", "holdout", "hold-out"],
        ["04", "leave-one-out", "leave one out"],
        ["01", "pooled covariance matrix", "pooled covariance matrices"],
        ["02", "posterior probability", "posterior probabilities"],
        ["03", "QDA", "qda", "quadratic discriminant analysis"],
        ["03", "regularization", "regularisation"],
    ]:
        found = {page.evaluate(FIRST_RESULT, form) for form in forms}
        assert len(found) == 1 and found.pop().startswith(f"book/{chapter}-"), forms
    assert page.evaluate(FIRST_RESULT, "da.lda") == "book/api.html#discrim.lda"
    assert page.evaluate(FIRST_RESULT, "leave_one_out") == "book/api.html#discrim.leave_one_out"
    assert page.evaluate(FIRST_RESULT, "Theorem 2.1").endswith("#thm-minimum-cost")


def test_every_passage_has_its_anchor(site):
    missing = []
    for file in site.glob("_search/**/*.js"):
        page = json.loads(file.read_text("utf-8").removeprefix("PAGES.push(").removesuffix(");\n"))
        html = (site / page["url"]).read_text("utf-8")
        ids = [part["id"] for section in page["sections"] for part in section["parts"]]
        missing += [f"{page['url']}#{id}" for id in ids if f'id="{id}"' not in html]
    assert ids and missing == []


@pytest.mark.parametrize("typed", ["mahalonobis", "Mahal"])
def test_a_misspelled_or_unfinished_word_is_mended_and_said_to_be(page, site, typed):
    page.goto(f"{site.resolve().as_uri()}/search.html?q={typed}")
    expect(page.locator("#search-status")).to_contain_text("Showing “mahalanobis” in place of")
    expect(page.locator("#search-passages mark").first).to_have_text("Mahalanobis")


def test_a_query_stays_text(page, site):
    page.goto(f"{site.resolve().as_uri()}/search.html?q=<b>zzyzx</b> (")
    expect(page.locator("#search-status")).to_contain_text("No passage matches “<b>zzyzx</b> (”")


def test_a_link_opens_the_fold_that_holds_its_passage(open_page):
    page = open_page("03-salmon")
    passage = page.locator(".solution p[id]").last
    expect(passage).to_be_hidden()
    page.goto(f"{page.url}#{passage.get_attribute('id')}")
    expect(passage).to_be_in_viewport()


def test_lab_notebook_is_saved_as_a_file(page, root, site):
    page.goto(f"{root}/book/03-salmon.html")
    with page.expect_download() as saving:
        page.get_by_role("link", name="Lab notebook").click()
    assert saving.value.suggested_filename == "03-salmon-lab.ipynb"
    saved, made = saving.value.path(), site / "handouts" / "03-salmon-lab.ipynb"
    assert saved.read_text("utf-8") == made.read_text("utf-8")


def test_copy_button_takes_an_examples_code_and_nothing_else(open_page):
    page = open_page("api")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    example = page.locator("[id='discrim.lda'] + dd .doctest").first
    example.hover()
    example.locator(".copybtn").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    typed = [
        line[4:]
        for line in example.locator("pre").inner_text().splitlines()
        if line[:4] in (">>> ", "... ")
    ]
    assert typed and copied.splitlines() == typed


def test_on_a_phone_each_wide_table_says_that_it_scrolls(open_page):
    page = open_page("07-iris", width=390)
    hints = page.locator(".scroll-hint:visible")
    expect(hints.first).to_be_visible()
    wide = """() => [...document.querySelectorAll("article table")].filter(table =>
      table.checkVisibility() && table.getBoundingClientRect().right > innerWidth)"""
    assert page.evaluate(f"() => ({wide})().every(table => table.closest('.more-right'))")
    table = page.locator(".scroll-hint:visible + *").first
    table.evaluate("box => box.scrollLeft = box.scrollWidth")
    expect(table).not_to_contain_class("more-right")


def test_on_a_phone_a_display_says_that_it_scrolls_only_if_it_does(open_page):
    page = open_page("16-sharing-out-the-catch", width=390)
    expect(page.locator("div.math > .more-right").first).to_be_attached()
    displays = page.locator("div.math").evaluate_all("""displays => displays.map(display => {
      const { scrollWidth, clientWidth } = display.querySelector("mjx-container");
      return [scrollWidth > clientWidth + 4, getComputedStyle(display, "::after").content] })""")
    assert {(scrolls, "Scroll" in hint) for scrolls, hint in displays} == {
        (True, True),
        (False, False),
    }


def test_on_a_phone_a_figure_can_be_enlarged_and_put_away(open_page):
    page = open_page("03-salmon", width=390)
    page.get_by_role("button", name="Enlarge").first.click()
    assert page.locator("dialog[open] img").bounding_box()["width"] >= 760
    page.get_by_role("button", name="Close").click()
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_on_a_phone_both_drawers_open_and_close_after_a_choice(open_page):
    page = open_page("notation", width=390)
    page.locator("button.primary-toggle:visible").click()
    page.locator("dialog[open] a[href='03-salmon.html']").click()
    page.wait_for_url("**/03-salmon.html")
    page.locator("button.secondary-toggle:visible").click()
    page.locator("dialog[open] a[href='#exercises']").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#exercises > h2")).to_be_in_viewport()
