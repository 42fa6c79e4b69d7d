"use strict";
// Tweets arrive as markup that was escaped when the page was written, and terms only ever go into textContent.
const byId = (id) => document.getElementById(id);
const { labels, terms } = JSON.parse(byId("terms").textContent);
const quotes = Array.from(byId("quotes").content.children);
const reader = byId("reader");
const FIRST_QUOTES = 3;
const MOST_MATCHES = 24;

function quote([number, ...places]) {
  const copy = quotes[number].cloneNode(true);
  const words = copy.querySelectorAll("i");
  for (const place of places) words[place]?.setAttribute("data-term", "");
  return copy;
}

function openTerm(entry) {
  reader.className = `c${entry.label}`;
  byId("reader-term").textContent = entry.term;
  byId("reader-label").textContent = labels[entry.label];
  byId("reader-tweets").textContent = entry.tweets;
  byId("reader-pull").textContent = entry.pull;
  byId("reader-quotes").replaceChildren(...entry.quotes.slice(0, FIRST_QUOTES).map(quote));
  const more = byId("reader-more");
  more.hidden = entry.quotes.length <= FIRST_QUOTES;
  more.onclick = () => {
    byId("reader-quotes").append(...entry.quotes.slice(FIRST_QUOTES).map(quote));
    more.hidden = true;
  };
  reader.showModal();
  reader.scrollTop = 0;
}

function search(typed) {
  const plain = (text) => text.toLowerCase().replace(/[_\s]+/g, " ").trim();
  const wanted = plain(typed);
  const closeness = ({ term, key }) => (term === wanted || key === wanted ? 0 : term.startsWith(wanted) ? 1 : 2);
  const found = terms
    .map((entry, number) => ({ ...entry, number }))
    .filter(({ term, key }) => wanted && (plain(term).includes(wanted) || plain(key).includes(wanted)))
    .sort((a, b) => closeness(a) - closeness(b));
  byId("matches").replaceChildren(...found.slice(0, MOST_MATCHES).map(chip));
  byId("no-match").hidden = !wanted || found.length > 0;
}

function chip(entry) {
  const link = document.createElement("a");
  const detail = document.createElement("small");
  link.className = `chip c${entry.label}`;
  link.href = `#term-${entry.number}`;
  detail.textContent = `${labels[entry.label]} · ${entry.tweets}`;
  link.append(entry.term, " ", detail);
  return link;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#term-"]');
  if (link) {
    event.preventDefault();
    openTerm(terms[link.getAttribute("href").slice("#term-".length)]);
  } else if (event.target === reader) {
    reader.close();
  }
});
byId("search").addEventListener("input", (event) => search(event.target.value));
// A mail program's preview runs no script, so what needs one stays hidden there.
for (const element of document.querySelectorAll(".interactive")) element.hidden = false;
