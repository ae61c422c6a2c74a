// Appended to a report: uses the page as a reader would, and replaces it with what it saw.
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((element) => element.textContent);
const visiblePaths = () =>
  all(".file .path").filter((path) => path.checkVisibility()).map((path) => path.textContent);

function choose(id, value) {
  document.getElementById(id).value = value;
  document.getElementById(id).dispatchEvent(new Event("input", { bubbles: true }));
  return visiblePaths();
}

const seen = {
  verdict: texts("#verdict h2")[0],
  bars: all("#chart span").map((bar) => [bar.className, bar.getBoundingClientRect().width]),
  libraries: texts("#libraries b"),
  cures: texts(".cure"),
  places: texts(".places a"),
  sources: texts(".places pre"),
  paths: visiblePaths(),
  rows: all(".changes tbody tr").map((row) => [...row.cells].map((cell) => cell.textContent)),
  marks: texts("mark"),
  elements: [...new Set(all("*").map((element) => element.localName))],
  scripts: document.scripts.length,
  attributes: [...new Set(all("*").flatMap((element) => element.getAttributeNames()))],
  links: all("[href]").map((link) => Boolean(document.querySelector(link.getAttribute("href")))),
  byName: choose("by-name", "SUB/"),
  byNameAndState: choose("by-state", "blocked"),
};
all(".places a")[0].click();
seen.opened = texts(".file[open]:not([hidden]) .path");
all("details").forEach((details) => (details.open = true));
seen.scrollsSideways = document.documentElement.scrollWidth > document.documentElement.clientWidth;
document.documentElement.textContent = "SEEN" + encodeURIComponent(JSON.stringify(seen)) + "SEEN";
