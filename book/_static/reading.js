// Small aids to reading, on every page.

const settled = new Promise((resolve) => addEventListener("load", resolve))
  .then(() => Promise.all([window.MathJax?.startup?.promise, document.fonts.ready]));

// A link lands on its passage, even one in a fold or one that typesetting has since moved.

function land() {
  const target = document.querySelector(":target");
  if (!target) return;
  for (let box = target; box; box = box.parentElement) {
    if (box.matches(".toggle-hidden")) box.querySelector(".toggle-button").click();
    if (box.matches("details")) box.open = true;
  }
  target.querySelector(":scope.tag_hide-cell > details")?.setAttribute("open", "");
  target.scrollIntoView({ behavior: "instant" });
}

addEventListener("hashchange", land);
// After a reload or a step back, the browser restores the reader's own place.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") settled.then(land);

// A drawer closes once the reader has chosen from it.

addEventListener("click", ({ target }) => target.closest("dialog a[href]")?.closest("dialog").close());

// What is wider than the page fades out at its edge, and a table or a display says that it scrolls.

function markOverflow(box) {
  box.classList.toggle("more-right", box.scrollWidth - box.clientWidth - box.scrollLeft > 4);
  if (box.previousElementSibling?.matches(".scroll-hint")) {
    box.previousElementSibling.hidden = box.scrollWidth - box.clientWidth <= 4;
  }
}

settled.then(() => {
  const sizes = new ResizeObserver((changes) => changes.forEach(({ target }) => markOverflow(target)));
  const tables = ".pst-scrollable-table-container, .output.text_html:not(:has(.agreement)), .agreement > div";
  for (const box of document.querySelectorAll(`article :is(${tables}, pre, mjx-container)`)) {
    if (box.matches(tables)) {
      box.insertAdjacentHTML("beforebegin", '<p class="scroll-hint" hidden>Scroll sideways for more →</p>');
    }
    box.addEventListener("scroll", () => markOverflow(box), { passive: true });
    sizes.observe(box);
  }
});

// A figure opens at a size at which its labels can be read.

function enlarge(image) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "enlarged";
  dialog.innerHTML = '<button type="button">Close ✕</button><div tabindex="0"></div>';
  dialog.lastChild.append(Object.assign(new Image(), { src: image.src, alt: image.alt }));
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // Arrows would turn the page.
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
}

for (const image of document.querySelectorAll("article img")) {
  if (image.closest(".moving-still")) continue;
  const picture = image.closest("a") ?? image;
  picture.insertAdjacentHTML("afterend", '<button type="button" class="enlarge">Enlarge</button>');
  for (const handle of [picture, picture.nextElementSibling]) {
    handle.addEventListener("click", (event) => {
      event.preventDefault();
      enlarge(image);
    });
  }
}

// From file://, a browser ignores `download` and would show a notebook's JSON. It will still run
// a script, so handouts/saving.py puts beside each notebook a script that calls saveFile.

function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

if (location.protocol === "file:") {
  for (const link of document.querySelectorAll("a[download][href$='.ipynb']")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      document.head.append(Object.assign(document.createElement("script"), { src: `${link.href}.js` }));
    });
  }
}
