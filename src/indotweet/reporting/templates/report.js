// Links to tweets, saving pictures, and printing.
const PICTURE_WIDTH = 1800;

async function savePicture(name) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(data.pictures[name])}`;
  await image.decode();
  const [, , width, height] = data.pictures[name].match(/viewBox="(.+?)"/)[1].split(" ");
  const canvas = Object.assign(element("canvas"), { width: PICTURE_WIDTH, height: (PICTURE_WIDTH * height) / width });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  Object.assign(element("a"), { href: canvas.toDataURL(), download: `${name}.png` }).click();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#tweets-"]');
  if (link) {
    event.preventDefault();
    const [, list, label] = link.getAttribute("href").split("-").map(Number);
    openList(data.lists[list], label);
  } else if (event.target.dataset.picture) {
    savePicture(event.target.dataset.picture);
  }
});

// Paper cannot be unfolded.
window.addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open])")];
  for (const details of folded) details.open = true;
  window.addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});

// A mail program's preview runs no script, so what needs one stays hidden there.
for (const hidden of document.querySelectorAll(".interactive")) hidden.hidden = false;
