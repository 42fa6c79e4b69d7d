// The tweet window. What people wrote only ever goes into text nodes, so it cannot act as markup.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { labels, tweets } = data;
const reader = byId("reader");
const readerBody = reader.querySelector(".body");
const STEP = 10;
const LONGEST = 700;
const WORD = /[\p{L}\p{N}_]+/gu;
const MASK = /(?:https?:\/\/|\d+)?•••/g;

const wordsOf = (text) => text.replace(MASK, " ").normalize("NFKC").toLowerCase().match(WORD) ?? [];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const number = (value) => value.toLocaleString(document.documentElement.lang);
const say = (key, values = {}) => data.say[key].replace(/{(\w+)}/g, (_, name) => values[name]);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function quote(index, marked) {
  const [text, label, row, day, words, tints, rough] = tweets[index];
  const isMarked = (piece) => wordsOf(piece).some((word) => marked.has(word));
  const pieces = words ?? text.split(/([\p{L}\p{N}_]+)/u);
  // Of a long text, the stretch around the first marked word.
  const long = text.length > LONGEST && pieces.length > LONGEST / 3;
  const start = long ? Math.max(pieces.findIndex(isMarked) - 30, 0) : 0;
  const stop = long ? start + Math.round(LONGEST / 3) : pieces.length;
  const line = element("p", "", start ? "… " : "");
  pieces.slice(start, stop).forEach((piece, place) => {
    const tint = tints ? tints[start + place] - 4 : 0;
    if (!tint && !isMarked(piece)) return line.append(piece);
    const word = element("i", tint ? (tint > 0 ? "p" : "n") + Math.abs(tint) : "", piece.trimStart());
    word.toggleAttribute("data-term", isMarked(piece));
    line.append(piece.startsWith(" ") ? " " : "", word);
  });
  line.append(stop < pieces.length ? " …" : "");
  const facts = [labels[label], data.days[day], say("row", { n: row }), rough && say("rough")];
  return element("blockquote", `c${label}`, line, element("footer", "", facts.filter(Boolean).join(" · ")));
}

// A list has `rows` and `counts` for each label. Together, each label's tweets are spread evenly through the others.
function rowsOf(list, label) {
  if (label !== undefined) return list.rows[label];
  const turns = list.rows.flatMap((rows, each) => rows.map((row, place) => [(place + 0.5) / list.counts[each], row]));
  return turns.sort((a, b) => a[0] - b[0]).map(([, row]) => row);
}

function showTweets(list, label) {
  const [quotes, more] = [byId("reader-quotes"), byId("reader-more")];
  const rows = rowsOf(list, label);
  const total = label === undefined ? sum(list.counts) : list.counts[label];
  const marked = new Set(list.words);
  const extend = () => {
    const added = rows.slice(quotes.childElementCount, quotes.childElementCount + STEP).map((row) => quote(row, marked));
    quotes.append(...added);
    const ended = quotes.childElementCount === rows.length;
    const counts = { shown: number(quotes.childElementCount), total: number(total) };
    byId("reader-count").textContent = say(ended && rows.length < total ? "cut_short" : "shown", counts);
    // A button that is hidden would drop the keyboard's place.
    if (ended && document.activeElement === more) readerBody.focus();
    more.hidden = ended;
    byId("reader-key").hidden = !quotes.querySelector("i[class]");
    return added[0];
  };
  reader.className = `c${label ?? 0}`;
  for (const button of byId("reader-labels").children) {
    button.setAttribute("aria-pressed", button.value === String(label ?? ""));
  }
  quotes.replaceChildren();
  extend();
  more.onclick = () => extend().scrollIntoView({ block: "start" });
  readerBody.scrollTop = 0;
}

function openList(list, label) {
  const choice = (name, count, value) => {
    const button = element("button", value === undefined ? "chip every" : `chip c${value}`, `${name} `, element("b", "", number(count)));
    return Object.assign(button, { value: value ?? "", onclick: () => showTweets(list, value) });
  };
  const held = labels.map((_, each) => each).filter((each) => list.counts[each] || each === label);
  const choices = held.map((each) => choice(labels[each], list.counts[each], each));
  byId("reader-term").textContent = list.title;
  byId("reader-term").classList.toggle("sentence", list.title.length > 50);
  byId("reader-note").textContent = `${list.note ?? (list.term ? say("term") : "")} ${say("labels")}`;
  byId("reader-labels").replaceChildren(choice(say("all"), sum(list.counts)), ...choices);
  reader.showModal();
  showTweets(list, label);
  // An entry in the history lets Back close the window, where it would otherwise leave the page.
  history.pushState({ reading: true }, "");
}

reader.addEventListener("close", () => history.state?.reading && history.back());
window.addEventListener("popstate", () => reader.close());
reader.addEventListener("click", (event) => event.target === reader && reader.close());
