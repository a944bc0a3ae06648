// Chooses the frame that shows: "12" is move 12, and "12-3" the third position of its better line.
"use strict";
{
  /** @param {string} selector */
  const all = selector => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  /** @param {string} frame */
  const moveOf = frame => frame.split("-")[0];

  const boards = new Map(all("[data-frame]").map(board => [board.dataset.frame ?? "", board]));
  const moves = [...boards.keys()].filter(frame => frame === moveOf(frame));
  const mistakes = all("tr[data-mark^='?']").map(row => row.dataset.go ?? "");
  let shown = "";

  /** @param {string | undefined} frame */
  const show = frame => {
    if (frame === undefined || !boards.has(frame)) return;
    shown = frame;
    const move = moveOf(frame);
    for (const [name, board] of boards) board.hidden = name !== frame;
    for (const remark of all("[data-move]")) remark.hidden = remark.dataset.move !== move;
    for (const link of all("[data-go]")) {
      link.classList.toggle("current", link.dataset.go === move || link.dataset.go === frame);
    }
    const [list] = all("#moves");
    for (const row of all("tr.current")) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  };

  /** @param {number} by */
  const step = by => {
    const [move, place] = shown.split("-");
    if (place === undefined) return moves[moves.indexOf(move) + by];
    return Number(place) + by === 0 ? move : `${move}-${Number(place) + by}`;
  };

  /** @type {Record<string, () => string | undefined>} */
  const keys = {
    Home: () => moves[0],
    End: () => "end",
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    Escape: () => moveOf(shown),
    m: () => mistakes.find(move => Number(move) > Number(moveOf(shown))) ?? mistakes[0],
  };

  for (const link of all("[data-go]")) link.onclick = () => show(link.dataset.go);
  for (const button of all("[data-key]")) button.onclick = () => show(keys[button.dataset.key ?? ""]());
  document.onkeydown = event => {
    if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    show(keys[event.key]());
  };
  show(document.body.dataset.first);
  show(location.hash.slice(1));
}
