// The parts of a page. typeset.py calls these; each takes the element's content last.

#let blue = rgb("14598c")
#let green = rgb("1d6b55")
#let amber = rgb("8f5410")
#let muted = luma(80)
#let wash = luma(246)
#let margins = (x: 24mm, top: 25mm, bottom: 23mm)
#let least-size = 75% // of a picture

// A reference is a link only when its target is in the same PDF.
#let anchor(key, ..empty) = [#metadata(none)#label(key)]
#let reference(key, body) = context {
  show regex(" \d"): it => sym.space.nobreak + it.text.last()
  let targets = query(label(key))
  if targets == () { body } else { link(targets.first().location(), body) }
}

// Set what cannot wrap in type just small enough to fit the line.
#let fit(body, margin: 0pt) = layout(space => {
  let ratio = (space.width - margin) / calc.max(measure(body).width, 1pt)
  set text(size: calc.min(1, ratio * 0.995) * 1em)
  body
})

// A block that runs over a page only if it is tall. `layout` would give the exact width, but when
// the block moved to the next page, its heading would stay behind.
#let whole-if-short(body, ..style) = context block(
  breakable: measure(body, width: 16cm).height > 190pt,
  ..style,
  body,
)

#let section(level, number, body) = heading(
  level: level,
  numbering: if number != "" { (..) => number },
  outlined: level == 1 or number != "",
  body,
)

#let lead-in(body) = block(width: 100%, sticky: true, body)

#let box-title(body) = block(sticky: true, below: 0.75em, strong(body))
#let grade(body) = h(0.4em) + box(text(weight: "regular", style: "italic", fill: muted, body))

#let panel(kind, body) = {
  let accent = (erratum: amber, exercise: green).at(kind, default: blue)
  let bar = (left: 1.5pt + accent)
  let (fill, stroke) = (
    goals: (wash, none),
    remark: (none, bar),
    argument: (none, (left: 0.6pt + luma(170))),
    solution: (none, (left: 0.6pt + luma(170))),
  ).at(kind, default: (accent.lighten(94%), bar))
  let open = kind in ("argument", "solution")
  let inset = if open { (left: 9pt, y: 2pt) } else { (x: 9pt, y: 8pt) }
  set text(size: 0.93em) if kind == "erratum"
  let frame = if open { block } else { whole-if-short }
  frame(width: 100%, fill: fill, stroke: stroke, inset: inset, {
    body
    if kind == "argument" { place(bottom + right, dx: 12pt, $square$) }
  })
}

#let equation(number, body) = block(width: 100%, breakable: false, context {
  fit(body, margin: if number == "" { 0pt } else { 2 * measure[(#number)].width + 14pt })
  if number != "" { place(right + horizon)[(#number)] }
})

// One scale for all pictures keeps their lettering the same size.
#let picture(path, alt, empty) = layout(space => {
  let width = calc.min(0.8 * measure(image(path)).width, space.width)
  align(center, [#image(path, alt: alt, width: width)<drawn>])
})
#let caption-number(body) = text(fill: blue, strong(body)) + h(0.3em)
#let caption(body) = align(center, block(above: 0.6em, inset: (x: 8mm), {
  set text(size: 0.9em)
  align(left, body)
}))

// A figure stays where the text puts it: one that floated could come before its question, or into a
// proof. To leave no great gap, an elastic one may shrink into what is left of the page. It claims
// only its least height, and takes the rest as spacing, which a page's end discards.
#let plate(elastic, body) = if not elastic {
  block(width: 100%, breakable: false, spacing: 1.3em, body)
} else {
  context {
    let width = page.width - 2 * margins.x
    let at(size) = block(width: width, {
      // A rule for every image would also shrink the one that `picture` measures, and so act twice.
      show <drawn>: it => scale(size, reflow: true, it)
      body
    })
    let (least, full) = (least-size, 100%).map(size => measure(at(size)).height)
    block(width: 100%, height: least, breakable: false, above: 1.3em, context {
      let room = page.height - margins.bottom - here().position().y
      let share = calc.clamp((room - least) / calc.max(full - least, 1pt), 0, 1)
      // In a region of only the least height, Typst would crop the picture.
      place(block(height: page.height, at(least-size + share * (100% - least-size))))
    })
    v(full - least + 1.5em, weak: true)
  }
}

#let lines(source) = source.split("\n").len()
#let listing(source, language, empty) = block(
  width: 100%,
  fill: wash,
  inset: (x: 6pt, y: 6.5pt),
  breakable: lines(source) > 12,
  raw(source, lang: language, block: true),
)
#let output-style = (inset: (x: 6pt), stroke: (left: (paint: muted, thickness: 0.6pt, dash: "dotted")))
#let printed(source, empty) = block(
  ..output-style,
  breakable: lines(source) > 12,
  raw(source, block: true),
)
#let summary(body) = {
  set text(size: 0.92em)
  whole-if-short(..output-style, {
    set par(spacing: 0.95em)
    body
  })
}

#let tick(body) = block(above: 0.8em, breakable: false, {
  set par(justify: false, hanging-indent: 1.1em)
  text(size: 0.86em, fill: green, par(body))
})

#let index(body) = {
  set par(justify: false, spacing: 0.55em, leading: 0.45em, hanging-indent: 1em)
  set text(size: 0.9em)
  show heading: it => block(above: 1.1em, below: 0.6em, sticky: true, text(fill: blue, it.body))
  columns(3, body)
}
// A term that is defined only in what this PDF leaves out has no entry.
#let index-entry(term, ..arguments) = context {
  let (..keys, empty) = arguments.pos()
  let places = keys.map(key => query(label(key))).flatten().map(mark => mark.location())
  let pages = places.dedup(key: place => place.page()).map(place => link(place, str(place.page())))
  if pages != () { par((term, ..pages).join[, ]) }
}

#let tabular(head-rows, wraps, body) = {
  let rule = 0.6pt + luma(40)
  set text(size: 0.94em, number-width: "tabular", hyphenate: false)
  set par(justify: false, leading: 0.5em)
  set table(
    inset: (x: 0.55em, y: if wraps { 0.37em } else { 0.33em }),
    stroke: (x, y) => if wraps and y > head-rows { (top: 0.3pt + luma(200)) },
  )
  set table.hline(stroke: 0.4pt + luma(40))
  show table.cell: cell => if cell.y < head-rows { strong(cell) } else { cell }
  show table: it => block(stroke: (y: rule), it)
  whole-if-short(if wraps { body } else { fit(body) })
}

#let signature(source, empty) = block(
  above: 1.3em,
  below: 0.6em,
  sticky: true,
  listing(source, "python", none),
)
#let indented(body) = pad(left: 1.2em, body)

#let horizontalrule = line(length: 25%, stroke: 0.4pt) // Pandoc writes this name.
