"""The slides, and what stops a faulty outline."""

import pypdfium2
import pytest
import typst
from book._tools.handouts.contents import pages
from book._tools.handouts.slides import make_slides

CHAPTERS = {page.name: page for page in pages() if page.is_chapter}


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_chapter_has_a_deck_with_few_words_to_a_slide(pack, chapter):
    deck = pypdfium2.PdfDocument(pack / f"{chapter}-slides.pdf")
    assert 10 <= len(deck) <= 26
    for number, slide in enumerate(deck, start=1):
        width, height = slide.get_size()
        assert width / height == pytest.approx(16 / 9)
        text = slide.get_textpage()
        words = [word for word in text.get_text_range().split() if word.isalpha() and len(word) > 2]
        assert len(words) <= 75, number
        boxes = [text.get_rect(i) for i in range(text.count_rects())]
        assert all(left > 0 and bottom > 0 and right < width for left, bottom, right, _ in boxes), (
            number
        )


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{{ fig-not-there }}", "no label 'fig-not-there'"),
        ("The fish scores 123.456.", "123.456 on the slide 'Title'"),
        (
            "Of 777 fish\n\n## Next\n\n888 err",
            r"777 on the slide 'Title'\s+888 on the slide 'Next'",
        ),
        ("Look: {{ fig-salmon-data }}", "a blank line on each side"),
        ("- A point\n" * 20, "'Title' is too full"),
    ],
)
def test_a_faulty_outline_is_explained(site, tmp_path, body, message):
    with pytest.raises((ValueError, typst.TypstError), match=message):
        make_slides(f"## Title\n\n{body}", CHAPTERS["03-salmon"], tmp_path / "slides.pdf")


def test_a_slide_may_declare_numbers_of_its_own(site, tmp_path):
    outline = "## Title\n\n<!-- own numbers -->\n\nOf 777 fish"
    make_slides(outline, CHAPTERS["03-salmon"], tmp_path / "slides.pdf")
    text = pypdfium2.PdfDocument(tmp_path / "slides.pdf")[1].get_textpage().get_text_range()
    assert "777" in text and "own numbers" not in text
