// Search. Its counts are of the whole file: from the tweets if the page has them all, and otherwise from `data.counts`.
const MOST_MATCHES = 12;
let lines, vocabulary;

function index() {
  const split = tweets.map(([text]) => wordsOf(text));
  lines = split.map((words) => ` ${words.join(" ")} `);
  vocabulary = new Map(Object.entries(data.counts ?? {}));
  if (data.counts) return;
  split.forEach((words, row) => {
    for (const word of new Set(words)) {
      if (!vocabulary.has(word)) vocabulary.set(word, labels.map(() => 0));
      vocabulary.get(word)[tweets[row][1]]++;
    }
  });
}

// The tweets with some whole words in a row, or else with some emoji or signs.
function find(typed) {
  const words = wordsOf(typed);
  const title = words.join(" ") || typed;
  const rows = labels.map(() => []);
  tweets.forEach(([text, label], row) => {
    if (words.length ? lines[row].includes(` ${title} `) : text.includes(typed)) rows[label].push(row);
  });
  const counted = data.counts && vocabulary.get(title);
  const counts = rows.map((found, label) => (counted ? (counted[label] ?? 0) : found.length));
  const partial = data.counts && !counted;
  return { title, words, rows, counts, partial, note: say(partial ? "partial" : "exact") };
}

function match(list) {
  const split = labels.map((name, label) => `${name} ${number(list.counts[label])}`).join(", ");
  const detail = say(list.partial ? "at_least" : "found", { n: number(sum(list.counts)), split });
  const link = element("a", "chip", `${list.title} `, element("small", "", detail));
  link.href = "#search";
  link.onclick = (event) => {
    event.preventDefault();
    openList(list);
  };
  return link;
}

function search(typed) {
  if (!typed) return byId("matches").replaceChildren();
  if (!lines) index();
  const exact = find(typed);
  const longer = [...vocabulary]
    .filter(([word]) => word !== exact.title && word.includes(exact.title) && !word.includes(" "))
    .sort((a, b) => sum(b[1]) - sum(a[1]));
  const shown = [exact, ...longer.slice(0, MOST_MATCHES).map(([word]) => find(word))].filter((list) => sum(list.counts));
  const notes = [
    !sum(exact.counts) && say(data.counts ? "none_carried" : "none", { typed: exact.title }),
    longer.length > MOST_MATCHES && say("more_words", { n: number(longer.length - MOST_MATCHES) }),
  ];
  byId("matches").replaceChildren(...shown.map(match), element("p", "note", notes.filter(Boolean).join(" ")));
}

byId("search").addEventListener("input", (event) => search(event.target.value.trim()));
byId("search").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("matches").querySelector("a")?.click();
});
