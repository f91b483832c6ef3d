// The page in a real browser, against the real binary.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ANSWER } from "./bot.js";
import { open } from "./page.js";

test("an idiom is won by typing and by the prompt", async (t) => {
  const { page, say, sees, key } = await open(t);
  await page.getByRole("button", { name: "Idiom Wordle" }).click();
  await sees("10 guesses left");
  await say("一心一意");
  await sees("9 guesses left");
  assert.ok(await page.getByAltText("一心一意").evaluate((img) => img.decode().then(() => img.naturalWidth)));
  await page.locator("[aria-live]", { hasText: "9 guesses left" }).waitFor();
  await key("Guess").click();
  await page.getByRole("textbox", { name: "Four characters, or pinyin" }).fill(ANSWER);
  await page.keyboard.press("Enter");
  await sees("Ann got it on guess 2");
});

test("solitaire is won by its hints, on one board that keeps the focus", async (t) => {
  const { page, say, sees, key, message } = await open(t);
  await say("/solitaire 1");
  await key("Hint").press("Enter");
  const presses = Number((await message("Presses left").locator(".text").textContent()).match(/left: (\d+)/)[1]);
  await key("👉").focus();
  for (let left = presses - 1; left > 0; left--) {
    await page.keyboard.press("Enter");
    await sees(new RegExp(`Presses left: ${left}(?!\\d)`));
    assert.match(await page.locator(".key:focus").textContent(), /👉/);
  }
  assert.equal(await page.locator(".board").count(), 1);
  await key("👉").click();
  await sees("You win!");
});

test("the Enter that ends a composition sends nothing", async (t) => {
  const { page, input, say, sees, key } = await open(t);
  const devtools = await page.context().newCDPSession(page);
  const enter = (code) =>
    devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Enter", text: "\r", windowsVirtualKeyCode: code });
  await say("/handle");
  await sees("10 guesses left");
  for (const [field, left] of [[input, 9], [page.locator("#answer"), 8]]) {
    const guess = field === input ? "一心一意" : "三心二意";
    await (field === input ? input : key("Guess")).click();
    await devtools.send("Input.imeSetComposition", { text: "xin", selectionStart: 3, selectionEnd: 3 });
    await enter(13);
    await devtools.send("Input.insertText", { text: guess });
    await enter(229); // as Safari does, after the composition has ended
    assert.equal(await field.inputValue(), guess);
    assert.ok(await field.isVisible());
    await page.keyboard.press("Enter");
    await sees(`${left} guesses left`);
  }
});

test("commands are completed, in each language", async (t) => {
  const { page, input, sees } = await open(t);
  await input.fill("/han");
  await page.locator("#offers", { hasText: "Guess a four-character" }).waitFor();
  await input.press("Tab");
  assert.equal(await input.inputValue(), "/handle ");
  await page.locator("#lang").selectOption("zh-TW");
  await page.getByRole("heading", { name: "茶館" }).waitFor();
  await input.fill("／接");
  await page.getByRole("option", { name: "開一局紙牌接龍" }).click();
  await input.press("Enter");
  await sees("提示");
});

test("completion knows aliases, and offers an argument's values", async (t) => {
  const { page, input, sees } = await open(t);
  const offered = () => page.locator("#offers code").allTextContents();
  for (const [typed, offers] of [
    ["/撤銷", ["/undo"]],
    ["/结束游", ["/stop"]],
    ["/idiom 查", ["/idiom show"]],
    ["/restart ", ["yes"]],
    ["/設定 接龙 经典", ["solitaire rules classic"]],
    ["/接龙 cla", ["classic draw1", "classic draw3"]],
  ]) {
    await input.fill(typed);
    assert.deepEqual(await offered(), offers, typed);
  }
  await page.getByRole("option", { name: "Classic, draw three" }).click();
  await input.press("Enter");
  await page.getByAltText("Classic · Draw 3").waitFor();
  await input.fill("/help");
  await input.press("Enter");
  await page.getByRole("button", { name: "/handle", exact: true }).click();
  await sees("10 guesses left");
});

for (const viewport of [{ width: 360, height: 640 }, { width: 390, height: 844 }]) {
  test(`a board stays in view and its controls stay still at ${viewport.width}x${viewport.height}`, async (t) => {
    const { page, say, sees, key } = await open(t, viewport);
    const toast = (hasText) => page.locator("#toast", { hasText }).waitFor();
    await say("/start");
    await toast("Welcome");
    const flip = await key(/^Flip$/).boundingBox();
    const check = async () => {
      const [chat, card] = await Promise.all(["#scroller", ".board .card"].map((it) => page.locator(it).boundingBox()));
      assert.ok(card.y >= chat.y && card.y + card.height <= chat.y + chat.height, JSON.stringify({ chat, card }));
      const now = await key(/^Flip$/).boundingBox();
      assert.ok(Math.abs(now.y - flip.y) <= 1 && now.x === flip.x, JSON.stringify({ flip, now }));
    };
    await check();
    for (const [line, refusal] of [["5 5", "same pile"], ["/undo", "nothing to undo"], ["hello", "isn't a move"]]) {
      await say(line);
      await toast(refusal);
      await check();
    }
    await key("Hint").click();
    for (let presses = 0; presses < 8; presses++) {
      await sees("Presses left");
      const left = (await page.locator(".board .text").textContent()).match(/left: (\d+)/)[1];
      await check();
      await key("👉").click();
      await sees(`Presses left: ${left - 1}`);
    }
  });
}

test("a board that is scrolled up to also grows upward", async (t) => {
  const { page, say, sees, key } = await open(t);
  await say("/solitaire 1");
  await key(/→/).click();
  await say("/help");
  await sees("/handle");
  const restart = key(/^Restart$/);
  await restart.evaluate((it) => it.scrollIntoView({ block: "center" }));
  const before = await restart.boundingBox();
  await page.mouse.click(before.x + 5, before.y + 5);
  await sees("Give up this game");
  assert.ok(Math.abs((await restart.boundingBox()).y - before.y) <= 1);
});

test("a refusal is shown to one player alone", async (t) => {
  const { say, sees, key, choose, message } = await open(t);
  await choose("Tea hall");
  await say("/solitaire 1");
  await sees("Deal 1");
  await choose("Bob");
  await key("Hint").click();
  await sees(/Only Bob sees this.*This is Ann's game/);
  await choose("Ann");
  await sees("Deal 1");
  assert.equal(await message("This is Ann's game").count(), 0);
});

test("each of eight players can be chosen on a narrow phone, and is known to the bot", async (t) => {
  const { page, say, sees } = await open(t, { width: 360, height: 640 });
  const players = await page.locator("#players input").all();
  assert.equal(players.length, 8);
  for (const player of players) {
    await player.check();
    for (const other of players) {
      const { x, width, height } = await other.boundingBox();
      assert.ok(x >= 0 && x + width <= 360 && width >= 34 && height >= 40, JSON.stringify({ x, width, height }));
    }
    await say("/id");
    await sees(`web:${new URLSearchParams(new URL(page.url()).hash.slice(1)).get("player")}`);
  }
});

/** Has the page receive these messages in the tea hall, as if a game had sent them, with all later news. */
async function addToNews(page, messages) {
  await page.route("**/api/news*", async (route) => {
    const news = await route.fetch().then((response) => response.json()).catch(() => null);
    const more = messages.map(({ only = null, ...content }, at) => {
      return { id: `added-${at}`, chat: "hall", only, content: { rows: [], replyTo: null, ...content } };
    });
    await (news ? route.fulfill({ json: { ...news, messages: [...news.messages, ...more] } }) : route.abort());
  });
}

test("a secret stays until its player dismisses it, and nobody else sees it", async (t) => {
  const { page, say, sees, choose } = await open(t);
  await page.clock.install();
  await choose("Tea hall");
  await addToNews(page, [{ only: "ann", alert: true, spans: [{ text: "Your word: oolong" }] }]);
  const alert = page.locator("#alert", { hasText: /Only Ann sees this\s*Your word: oolong/ });
  const isHidden = async () => assert.doesNotMatch(await page.locator("body").textContent(), /oolong/);
  await say("/id");
  await sees("web:ann");
  await say("hello");
  await alert.waitFor();
  await page.clock.fastForward("10:00");
  assert.ok(await alert.isVisible());
  await choose("Bob");
  await isHidden();
  await choose("Ann");
  await alert.getByRole("button", { name: "OK" }).click();
  await say("again");
  await sees("again");
  await isHidden();
});

test("a mention is highlighted", async (t) => {
  const { page, say, sees, choose } = await open(t);
  await choose("Tea hall");
  await addToNews(page, [{ spans: [{ text: "Bob", style: "mention" }, { text: " It is your move." }] }]);
  await say("/id");
  await sees("web:ann");
  await say("hello");
  await sees("It is your move");
  assert.deepEqual(await page.locator(".text mark").allTextContents(), ["Bob"]);
});

test("one group joins another's game, and guesses by replying", async (t) => {
  const { page, say, sees, choose, message } = await open(t);
  await choose("Tea hall");
  await say("/handle");
  await say("/invite");
  const join = (await message("/join").locator(".text").textContent()).match(/\/join \S+/)[0];
  await choose("Garden");
  await choose("小明");
  await say(join);
  await message("10 guesses left").getByRole("button", { name: "Reply" }).click();
  await say(ANSWER);
  await sees("小明 got it");
  await page.locator(".mine blockquote:visible").waitFor();
  await choose("Tea hall New messages");
  await sees("小明 got it");
});

test("markup stays text", async (t) => {
  const { page, say, sees } = await open(t);
  const markup = '<img src="x"><b>bold</b>&amp;';
  await say(markup);
  await sees(markup);
  assert.equal(await page.locator(".text img, .text b").count(), 0);
});

test("a guess whose answer is lost is sent again, and counts once", async (t) => {
  const { page, say, sees, message } = await open(t);
  await say("/handle");
  await sees("10 guesses left");
  const bodies = [];
  await page.route("**/api/act", async (route) => {
    if (bodies.push(route.request().postData()) > 1) return route.continue();
    await route.fetch();
    await route.abort();
  });
  await say("一心一意");
  await say("三心二意");
  await sees("8 guesses left");
  assert.equal(bodies[0], bodies[1]);
  assert.equal(await page.locator(".mine", { hasText: "一心一意" }).count(), 1);
  assert.equal(await page.locator(".message:not(.mine)").count(), await message("8 guesses left").count());
});

test("after a restart the page keeps its history, and an old board is edited in place", async (t) => {
  const { bot, page, say, sees, key } = await open(t);
  await say("/solitaire 1");
  await sees("Deal 1");
  await say("/id");
  await sees("web:ann");
  await bot.kill();
  await page.getByText("Reconnecting").waitFor();
  await key("Hint").click();
  await bot.start();
  await sees("Presses left");
  await page.getByText("Reconnecting").waitFor({ state: "hidden" });
  await say("/help");
  await sees("/handle");
  const texts = await page.locator(".message .text").allTextContents();
  assert.equal(texts.length, 6);
  assert.match(texts[1], /Presses left/);
  assert.match(texts[3], /web:ann/);
});
