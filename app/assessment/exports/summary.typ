// One page a resident. Every text is cut to a set number of lines, so that none can overflow.
#let data = json(bytes(sys.inputs.document))
#let (ink, faint, rule, accent, alarm) = (
  rgb("1a2328"), rgb("56636b"), rgb("d3dade"), rgb("0b6470"), rgb("a8261c"),
)
#let statuses = (
  signed_off: ("Signed off", rgb("cfe8d5")),
  ready: ("Ready", rgb("d3ebee")),
  improving: ("Improving", rgb("dfe7f7")),
  stalled: ("Stalled", rgb("fbe5c3")),
  starting: ("Starting", rgb("eceff1")),
  absent: ("Absent", rgb("eceff1")),
)

#set document(title: "Skills summary")
#set page(paper: "a4", margin: (x: 17mm, y: 15mm))
#set text(size: 10pt, fill: ink, top-edge: 0.8em, bottom-edge: -0.25em)
#set par(leading: 0.1em, spacing: 0pt)
#set block(spacing: 0pt)

#let fit(words, lines: 1) = layout(room => {
  let letters = words.replace(regex("[\\s\\p{Cc}]+"), " ").trim().clusters()
  let height = (lines * 1.15em).to-absolute()
  let cut(n) = letters.slice(0, n).join() + if n < letters.len() { "…" }
  let fits(n) = if lines == 1 { measure([#cut(n)]).width <= room.width } else {
    measure([#cut(n)], width: room.width).height <= height
  }
  let kept = letters.len()
  while kept > 0 and not fits(kept) { kept = calc.floor(kept * 0.94) }
  block(width: 100%, clip: true, outset: (y: 2pt), cut(kept))
})
#let small(body) = text(size: 8.5pt, fill: faint, body)
#let section(title, body) = {
  block(above: 6mm, below: 2.5mm, heading(level: 2, text(size: 12pt, fill: accent, title)))
  body
}

#let standings(person) = {
  table(
    columns: (41mm, 21mm, 1fr, 15mm, 20mm, 21mm),
    align: (x, _) => horizon + if x > 2 { right } else { left },
    inset: (x: 1.2mm, y: 1.1mm),
    stroke: (_, y) => (bottom: if y == 0 { 0.7pt + ink } else { 0.4pt + rule }),
    table.header(
      ..("Task", "Standing", "Evidence", "Practices", "Tests passed", "Last session").map(small),
    ),
    ..for row in person.tasks {
      let (label, tint) = statuses.at(row.status)
      (
        strong(fit(row.task, lines: 2)),
        box(fill: tint, radius: 2pt, inset: (x: 4pt, y: 2pt), text(size: 9pt, label)),
        text(size: 9pt, fit(row.evidence, lines: 2)),
        row.practices,
        row.tests,
        text(size: 9pt, row.last),
      )
    },
  )
  if person.other_tasks != "" { block(above: 1.5mm, small[Other tasks: #person.other_tasks.]) }
}

#let marker(test: false, failed: false) = box(width: 5pt, height: 5pt, if failed {
  for turn in (45deg, -45deg) {
    place(horizon + center, rotate(turn, line(length: 7pt, stroke: 1.3pt + alarm)))
  }
} else {
  circle(radius: 2.5pt, stroke: 0.9pt + accent, fill: if test { accent } else { white })
})

#let chart(series, height) = layout(room => {
  let gutter = 9mm
  let width = room.width - gutter
  let values = series.points.map(point => point.value)
  let every = values + if series.cutoff != none { (series.cutoff,) }
  let (least, most) = (calc.min(..every), calc.max(..every))
  let rough = calc.max(most - least, calc.abs(most) / 10, 0.01) / 4
  let power = calc.pow(10.0, calc.floor(calc.log(rough)))
  let step = (1, 2, 5, 10).map(each => each * power).find(each => each >= rough)
  let low = calc.floor(least / step)
  let high = calc.max(calc.ceil(most / step), low + 1)
  let y(value) = height * (high - value / step) / (high - low)
  let x(index) = gutter + width * (index + 0.5) / values.len()
  let level(value, stroke) = place(dx: gutter, dy: y(value), line(length: width, stroke: stroke))

  strong(fit(series.task))
  small(fit(series.caption))
  block(above: 3mm, below: 2mm, width: 100%, height: height, {
    for tick in range(low, high + 1).map(each => each * step) {
      level(tick, 0.4pt + rule)
      let label = small(str(calc.round(tick, digits: 4)))
      place(dy: y(tick) - 4.5pt, box(width: gutter - 1.5mm, align(right, label)))
    }
    if series.cutoff != none { level(series.cutoff, (thickness: 0.8pt, dash: "dashed")) }
    let spots = values.enumerate().map(((index, value)) => (x(index), y(value)))
    for (from, to) in spots.windows(2) { place(line(start: from, end: to, stroke: 0.9pt + accent)) }
    for ((dx, dy), point) in spots.zip(series.points) {
      place(dx: dx - 2.5pt, dy: dy - 2.5pt, marker(test: point.test, failed: point.failed))
    }
  })
  let mark = if series.cutoff != none [Pass mark #calc.round(series.cutoff, digits: 2) (dashed)]
  pad(left: gutter, small[#series.first #h(1fr) #mark #h(1fr) #series.last])
})

#let curves(person) = if person.curves == () { small[Nothing has been rated or measured yet.] } else {
  // The charts take some of the room that a short table leaves.
  let charts = person.curves.map(series => chart(series, 66mm - 5mm * person.tasks.len()))
  grid(columns: charts.map(_ => 1fr), column-gutter: 8mm, ..charts)
  block(above: 2mm, small[
    #marker() Practice #h(3mm) #marker(test: true) Test #h(3mm) #marker(failed: true) Critical error
    #h(1fr) A curve joins only the latest attempts that were measured alike.
  ])
}

#let rating(given) = stack(
  spacing: 1.1mm,
  small(fit(given.about)),
  [*#given.total points* #if given.other_items > 0 { small[(the lowest items)] }],
  ..if given.errors != "" {
    (text(fill: alarm, strong(fit("Critical error: " + given.errors, lines: 3))),)
  },
  ..given.items.map(item => grid(
    columns: (1fr, auto, 4mm),
    align: (left, horizon, right),
    column-gutter: 1mm,
    fit(item.label),
    stack(dir: ltr, spacing: 1.2pt, ..range(data.most_points).map(index => rect(
      width: 9pt, height: 5pt, fill: if index < item.points { accent } else { rule },
    ))),
    str(item.points),
  )),
)

#let comments(person) = if person.comments == () { small[No comments yet.] } else {
  stack(spacing: 2.5mm, ..person.comments.map(each => {
    small(fit(each.about))
    text(size: 9.5pt, fit(each.text, lines: 3))
  }))
}

#for person in data.pages {
  pagebreak(weak: true)
  block(height: 100%, width: 100%, breakable: false, {
    small[SKILLS SUMMARY]
    if data.simulated { h(1fr) + text(size: 8.5pt, fill: alarm)[*SIMULATED DATA: NOT A REAL PERSON*] }
    block(above: 2mm, grid(
      columns: (1fr, auto),
      column-gutter: 8mm,
      row-gutter: 1mm,
      align: (left, right),
      heading(text(size: if person.name.clusters().len() > 36 { 13pt } else { 21pt }, fit(person.name))),
      text(size: 21pt, fill: accent, person.signed_off),
      text(fill: faint, fit(person.details)),
      text(fill: faint)[tasks signed off],
    ))
    section("Standing by task", standings(person))
    section("Learning curves", curves(person))
    grid(
      columns: (1fr, 1fr),
      column-gutter: 8mm,
      inset: (top: 6mm),
      section("Latest rating", person.ratings.map(rating).at(0, default: small[No rating yet.])),
      section("Latest comments", comments(person)),
    )
    place(bottom, block(width: 100%, stroke: (top: 0.4pt + rule), inset: (top: 2mm), {
      text(size: 9pt)[*What this does not show.* #data.not_measured Only a person signs a task off.]
      block(above: 1.5mm, width: 100%, small[
        #data.made #h(1fr)
        #if person.respelt [Some characters are spelt in Latin letters, as the server has no font for them.]
      ])
    }))
  })
}
