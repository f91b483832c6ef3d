// A finger that stays on one spot and keeps tapping, on every button of each game and menu, loses nothing.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";

import { open } from "./page.js";

/** After the first. */
const MORE_TAPS = 3;
const CONFIRMS = ["Restart with a new deal", "Replay this deal", "End the game"];

/** Ann's phone, in a group. */
async function sit(t) {
  const { bot, page, choose } = await open(t, { width: 360, height: 640 });
  await choose("Tea hall");
  const news = async (cursor = "") => (await fetch(`${bot.url}api/news?after=${cursor}`)).json();
  let cursor = "";
  page.on("request", (request) => (cursor = new URL(request.url()).searchParams.get("after") ?? cursor));

  /** Waits for the bot's first message or edit after `since`, and for the page to have drawn all that there is. */
  async function answer(since) {
    let found;
    while (!found) {
      const changes = await news(since);
      assert.notEqual(changes.cursor, since, "the bot did not answer");
      found = changes.messages.find(({ content }) => content && !content.author);
      since = changes.cursor;
    }
    // The page asks for the next news once it has drawn the last.
    const revision = (it) => Number(it.split("-")[1] ?? 0);
    while (revision(cursor) < revision(since)) await page.waitForRequest("**/api/news*");
    return found.content;
  }

  /** The bot's answer to a line, as text. */
  async function say(text, player = "ann", chat = "hall") {
    const since = cursor;
    const body = JSON.stringify({ id: randomUUID(), player, chat, lang: "en", text });
    await fetch(`${bot.url}api/act`, { method: "POST", headers: { "content-type": "application/json" }, body });
    const { picture, spans, rows } = await answer(since);
    const labels = rows.flat().map((key) => key.label);
    return [picture?.alt, spans.map((span) => span.text).join(""), ...labels].join("\n");
  }

  /** The id of each game that the bot has, from its button in the settings. */
  async function games() {
    await say("/settings");
    const { rows } = (await news()).messages.findLast(({ content }) => content?.rows.length).content;
    return rows.flat().filter((key) => key.label.endsWith("›")).map((key) => key.data.split(" ").pop());
  }

  /** Taps a point, and returns the label of the button that was there. */
  async function tap({ x, y }) {
    const label = await page.evaluate(([x, y]) => document.elementFromPoint(x, y).closest("button.key")?.textContent, [x, y]);
    if (!label) return;
    const since = cursor;
    await page.mouse.click(x, y);
    if (!(await page.locator("dialog[open]").count())) await answer(since);
    return label;
  }

  /**
   * For each button that `prepare` brings to the foot of the chat, taps it once and then keeps tapping that spot.
   * `check` gets the label, and what `look` saw before, after the first tap and after the last. It also gets the
   * labels that the `later` taps hit. `look` must add nothing to the chat.
   */
  async function tapEach({ prepare, look = async () => {}, check, only = () => true }) {
    let tapped = 0;
    for (let at = 0; ; at++) {
      await prepare();
      await page.locator("#scroller").evaluate((it) => (it.scrollTop = it.scrollHeight));
      const keys = page.locator(".board").last().locator("button.key");
      const labels = await keys.allTextContents();
      while (at < labels.length && !only(labels[at])) at++;
      if (at >= labels.length) break;
      const { x, y, width, height } = await keys.nth(at).boundingBox();
      const spot = { x: x + width / 2, y: y + height / 2 };
      const before = await look();
      assert.equal(await tap(spot), labels[at]);
      const first = await look();
      const later = [];
      for (let taps = 0; taps < MORE_TAPS; taps++) later.push(await tap(spot));
      await page.keyboard.press("Escape");
      await check(labels[at], { before, first, last: await look(), later });
      tapped++;
      if (!labels.slice(at + 1).some(only)) break;
    }
    assert.ok(tapped > 0);
  }

  /** The newest board with these words in it, as the page shows it. */
  const board = (words) =>
    page.locator(".board", { hasText: words }).last().evaluate((it) => `${it.querySelector("img")?.alt}\n${it.textContent}`);
  return { page, say, games, tapEach, board };
}

/** Ann's game of solitaire, and how many she has finished. */
function solitaire({ say, board }) {
  return async () => {
    const text = await board("Ann's solitaire");
    return {
      deal: text.match(/Deal \d+|Daily/)[0],
      ended: text.includes("Game ended"),
      columns: text.match(/^row.*/gm).join("\n"),
      stats: await say("/stats solitaire", "ann", "ann"),
    };
  };
}

function checkSolitaire(label, { before, first, last, later }) {
  if (label !== "Undo") assert.deepEqual(last, first, `${label}, then ${later}`);
  if (CONFIRMS.includes(label)) return assert.notDeepEqual(first, before, label);
  assert.deepEqual({ ...last, columns: "" }, { ...before, columns: "" }, label);
}

for (const [page, lines] of [
  ["board", []],
  ["hint", ["/hint"]],
  ["question before a restart", ["/restart"]],
  ["question before a replay", ["/replay"]],
  ["question before it stops", ["/stop"]],
]) {
  test(`solitaire's ${page}`, async (t) => {
    const ann = await sit(t);
    const prepare = async () => {
      for (const line of ["/stop yes", "/solitaire 1", "/move 8h 9c", ...lines]) await ann.say(line);
    };
    await ann.tapEach({ prepare, look: solitaire(ann), check: checkSolitaire });
  });
}

test("solitaire's list of places for a card", async (t) => {
  const ann = await sit(t);
  const prepare = async () => {
    for (const line of ["/stop yes", "/solitaire 1"]) await ann.say(line);
    assert.match(await ann.say("/move 8h"), /Where should/);
  };
  await ann.tapEach({ prepare, look: solitaire(ann), check: checkSolitaire, only: (label) => label.includes("→") });
});

test("solitaire's daily, and its question", async (t) => {
  const ann = await sit(t);
  const each = (lines, only) => {
    const prepare = async () => {
      for (const line of ["/solitaire daily", ...lines]) await ann.say(line);
    };
    return ann.tapEach({ prepare, look: solitaire(ann), check: checkSolitaire, only });
  };
  await each(["/replay yes"]);
  await each(["/stop"], (label) => label !== "End the game");
  await each(["/stop"], (label) => label === "End the game");
});

test("solitaire's finished board", async (t) => {
  const ann = await sit(t);
  const prepare = async () => {
    for (const line of ["/stop yes", "/solitaire 1", "/stop yes"]) await ann.say(line);
  };
  const check = (label, { before, first, last }) => {
    assert.deepEqual(last, first, label);
    assert.deepEqual([last.ended, last.stats], [false, before.stats], label);
  };
  await ann.tapEach({ prepare, look: solitaire(ann), check });
});

for (const [name, start] of [["game", "/handle"], ["endless run", "/handle endless"]]) {
  test(`the idiom ${name}`, async (t) => {
    const { say, tapEach, page } = await sit(t);
    await say(start);
    await say("/guess 一心一意");
    await tapEach({
      prepare: () => say("/board"),
      look: async () => (await page.locator("#log").textContent()).match(/\d+ guess(es)? left/)?.[0],
      check: (label, { last }) => assert.equal(last, "9 guesses left", label),
    });
    assert.match(await say("/stats idiom"), /has finished no game/);
    assert.match(await say("/board"), /9 guesses left/);
  });
}

test("the idiom game's finished board", async (t) => {
  const { say, tapEach } = await sit(t);
  const tapped = [];
  await tapEach({
    prepare: async () => [await say("/handle"), await say("/guess 足不出户")],
    look: () => say("/stats idiom", "ann", "ann"),
    async check(label, { before, last }) {
      assert.equal(last, before, label);
      assert.match(await say("/board"), label === "Play again" ? /10 guesses left/ : /No such game/, label);
      tapped.push(label);
    },
  });
  assert.deepEqual(tapped, ["Play again", "Review"]);
});

/** All of the group's settings, and whom it ignores. */
async function settings(say, games) {
  const pages = [];
  for (const page of ["", ...games]) pages.push(await say(`/settings ${page}`));
  return { pages, ignored: (await say("/settings players")).match(/^🔇.*/gmu) ?? [] };
}

for (const page of ["", "idiom", "solitaire", "language", "pictures", "idiom enabled", "solitaire draw", "players"]) {
  test(`/settings ${page}`, async (t) => {
    const { say, games, tapEach } = await sit(t);
    const ids = await games();
    assert.ok(ids.includes("idiom") && ids.includes("solitaire"), String(ids));
    for (const player of ["cy", "bob", "ming"]) await say("/solitaire 1", player);
    let before = await settings(say, ids);
    const players = [];
    await tapEach({
      prepare: () => say(`/settings ${page}`),
      async check(label, { later }) {
        const last = await settings(say, ids);
        const name = label.match(/^[🔊🔇] (.*)/u)?.[1];
        if (name) {
          players.push(name);
          assert.notEqual(later[0], label);
          assert.ok(later.every((it) => it === later[0] && it.endsWith(name)), `${label}, then ${later}`);
          const others = ({ ignored }) => ignored.filter((it) => it !== `🔇 ${name}`);
          assert.deepEqual([last.pages, others(last)], [before.pages, others(before)], label);
        } else if (label.startsWith("○")) {
          // The spot has the chosen value from the first tap on.
          assert.ok(later.every((it) => it.startsWith("●")), `${label}, then ${later}`);
          assert.notDeepEqual(last, before, label);
        } else {
          assert.deepEqual(last, before, `${label}, then ${later}`);
        }
        before = last;
      },
    });
    assert.deepEqual(players, page === "players" ? ["Bob", "Cy", "小明"] : []);
  });
}

test("/top", async (t) => {
  const { say, tapEach } = await sit(t);
  for (const line of ["/top solitaire", "/top solitaire global"]) {
    await tapEach({
      prepare: () => say(line),
      check(label, { later }) {
        assert.deepEqual(later.map((it) => it?.replace("• ", "")), Array(MORE_TAPS).fill(label.replace("• ", "")));
      },
    });
  }
});

test("/forgetme, under a game", async (t) => {
  const ann = await sit(t);
  for (const line of ["/solitaire 1", "/move 8h 9c", "/restart yes"]) await ann.say(line);
  const prepare = () => ann.say("/forgetme");
  const unchanged = (label, { before, last }) => assert.deepEqual(last, before, label);
  await ann.tapEach({ prepare, look: solitaire(ann), check: unchanged, only: (label) => label === "Keep" });
  assert.match(await ann.say("/stats solitaire"), /Played: 1/);
});
