// Opens the page in a real browser, against the real binary.

import assert from "node:assert/strict";
import { after } from "node:test";

import { Bot } from "./bot.js";
import { launch } from "./chromium.js";

const browser = await launch();
after(() => browser.close());

/** A new bot, and its page at a phone's size. The test fails if the page throws, or breaks its own policy. */
export async function open(t, viewport = { width: 390, height: 844 }) {
  const bot = new Bot();
  await bot.start();
  const page = await browser.newPage({ viewport, locale: "en-GB" });
  page.setDefaultTimeout(15_000);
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
