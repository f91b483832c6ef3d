// The page in a real browser, against the real binary.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { ANSWER, Bot } from "./bot.js";
import { launch } from "./chromium.js";

const browser = await launch();
after(() => browser.close());

/** A new bot, and its page at a phone's size. The test fails if the page throws, or breaks its own policy. */
async function open(t) {
  const bot = new Bot();
  await bot.start();
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, locale: "en-GB" });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => request.url().startsWith(bot.url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    await bot.remove();
    assert.deepEqual(faults, []);
  });
  await page.goto(bot.url);
  await page.locator("#welcome").waitFor();

  const input = page.locator("#text");
  const message = (hasText) => page.locator(".message", { hasText });
  return {
    bot,
    page,
    input,
    message,
    sees: (text) => message(text).last().waitFor(),
    key: (hasText) => page.locator(".key", { hasText }).last(),
    choose: (name) => page.getByRole("radio", { name }).check(),
    async say(text) {
      await input.fill(text);
      await input.press("Enter");
    },
  };
}

test("an idiom is won by typing and by the prompt", async (t) => {
  const { page, say, sees, key } = await open(t);
  await page.getByRole("button", { name: "Idiom Wordle" }).click();
  await sees("10 guesses left");
  await say("一心一意");
  await sees("9 guesses left");
  assert.ok(await page.getByAltText("一心一意").evaluate((img) => img.decode().then(() => img.naturalWidth)));
  await page.locator("[aria-live]", { hasText: "9 guesses left" }).waitFor();
  await key("Guess").click();
  await page.getByRole("textbox", { name: "Four Chinese characters" }).fill(ANSWER);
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
  await page.getByRole("option", { name: "開一局接龍" }).click();
  await input.press("Enter");
  await sees("提示");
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
