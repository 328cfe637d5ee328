// The three kinds of PDF: a handout, the whole book and the formula sheet.

#let typography(paper, title, body) = {
  set document(title: title, date: none)
  set page(paper: paper)
  set text(font: "Libertinus Serif", size: 11pt, lang: "en", region: "us")
  set par(justify: true, leading: 0.62em, spacing: 1.05em)
  set list(indent: 0.6em)
  set enum(indent: 0.6em)
  show terms.item: item => {
    block(sticky: true, below: 0.7em, strong(item.term))
    pad(left: 1.2em, item.description)
  }
  show math.equation: set text(font: "New Computer Modern Math", size: 0.97em)
  set math.mat(column-gap: 0.9em, row-gap: 0.3em)
  // As a relation, the bar of c(2 | 1) would invite a line break.
  show sym.divides: bar => h(0.2em) + math.class("normal", bar) + h(0.2em)
  show raw: set text(font: "DejaVu Sans Mono", hyphenate: false)
  // The formatter's 100 columns just fit, even inside a solution.
  show raw.where(block: true): set text(size: 7.2pt)
  show raw.where(block: true): set par(justify: false, leading: 0.72em)
  show heading: set par(justify: false)
  show heading: set text(hyphenate: false)
  show link: it => if type(it.dest) == str { text(fill: blue, it) } else { it }
  body
}

#let number-of(heading) = if heading.numbering != none { (heading.numbering)() }
#let is-title(heading) = heading.supplement != [Part]

// `label` is the left half of the running head; the right half is the current chapter.
#let pages(label, body) = {
  set page(
    margin: margins,
    footer-descent: 5mm,
    header: context {
      let titles = query(heading.where(level: 1))
        .filter(it => is-title(it) and it.location().page() <= here().page())
      if titles != () and titles.last().location().page() < here().page() {
        set text(size: 9pt, fill: muted)
        smallcaps(label) + h(1fr) + number-of(titles.last()) + h(0.6em) + emph(titles.last().body)
        v(-0.65em)
        line(length: 100%, stroke: 0.4pt + luma(170))
      }
    },
    footer: context align(center, text(size: 9.5pt, counter(page).display())),
  )
  show heading: it => {
    if it.level > 1 {
      let size = (13.5pt, 11.5pt, 11pt).at(it.level - 2)
      block(above: 1.7em, below: 0.9em, sticky: true, text(size: size, {
        if it.numbering != none { text(fill: blue, number-of(it)) + h(0.7em) }
        it.body
      }))
    } else if is-title(it) {
      block(inset: (top: 6mm), below: 8mm, {
        if it.numbering != none {
          block(below: 4.5mm, text(size: 13pt, fill: blue, smallcaps[Chapter #number-of(it)]))
        }
        block(below: 5mm, text(size: 23pt, weight: "regular", it.body))
        line(length: 100%, stroke: 0.8pt + blue)
      })
    }
  }
  body
}

// A chapter, or the like. Set alone, it reports its <length> in pages, with the fraction of the last.
#let chapter(closeness, body) = {
  set par(leading: 0.62em * closeness, spacing: 1.05em * closeness)
  body
  context {
    let (page: number, y, ..) = here().position()
    let filled = (y - margins.top) / (page.height - margins.top - margins.bottom)
    [#metadata(number - 1 + calc.min(filled, 1))<length>]
  }
}

#let handout(paper, title, edition, body) = typography(paper, title, pages(title, {
  if edition != "" { text(size: 9.5pt, fill: muted, smallcaps(title) + h(1fr) + emph(edition)) }
  body
}))

// A part shows in the table of contents only.
#let part(name) = heading(level: 1, supplement: [Part], bookmarked: false, name)

#let book(paper, title, edition, body) = typography(paper, title, {
  page(margin: (x: 32mm, top: 80mm), {
    set par(justify: false)
    text(size: 34pt, hyphenate: false, title.replace(", ", ",\n"))
    line(length: 100%, stroke: 1pt + blue)
    text(size: 13pt, fill: muted, emph(edition))
  })
  show outline.entry: entry => {
    let it = entry.element
    if not is-title(it) {
      block(above: 1.4em, sticky: true, text(size: 12pt, fill: blue, smallcaps(it.body)))
    } else {
      set text(weight: "bold") if it.level == 1
      let is-chapter = it.level == 1 and it.numbering != none
      block(above: if it.level == 1 { 0.8em } else { 0.46em }, sticky: is-chapter, link(it.location(), grid(
        columns: if it.level == 1 { (1.8em, 1fr) } else { (4.6em, 1fr) },
        pad(left: (it.level - 1) * 1.8em, number-of(it)),
        it.body + [ ] + box(width: 1fr, if it.level > 1 { entry.fill }) + [ ] + entry.page(),
      )))
    }
  }
  set outline.entry(fill: repeat(gap: 0.45em, text(fill: muted)[.]))
  pages(title, {
    outline(depth: 2)
    body
  })
})

#let sheet(paper, title, body) = typography(paper, title, {
  set page(
    columns: 2,
    margin: (x: 15mm, top: 15mm, bottom: 20mm),
    footer: context text(size: 8pt, fill: muted, smallcaps(title) + h(1fr) + counter(page).display()),
  )
  set columns(gutter: 9mm)
  set par(justify: false)
  show heading: it => if it.level == 1 {
    place(top, float: true, scope: "parent", clearance: 6mm, text(size: 19pt, weight: "regular", it.body))
  } else {
    block(width: 100%, above: 1.6em, below: 0.9em, inset: (bottom: 3pt), stroke: (bottom: 0.5pt + blue), sticky: true,
      text(size: 11.5pt, fill: blue, it.body))
  }
  body
})
