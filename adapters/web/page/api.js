// Talking to the bot. The shapes are those of src/json.rs and src/action.rs.

/**
 * @typedef {{text: string, style?: "bold" | "code" | "command" | "mention", url?: string}} Span
 * @typedef {{label: string, emphasis: string, data: ?string, prompt: ?string, url: ?string}} Key
 * @typedef {{png: string, alt: string, width: number, height: number}} Picture
 * @typedef {{author?: string, spans: Span[], picture?: ?Picture, rows: Key[][], replyTo: ?string, alert?: boolean}} Content
 * @typedef {{id: string, chat: string, only: ?string, content: ?Content}} Message Without content, it is deleted.
 * @typedef {{value: string, label: string, names: string[]}} Value
 * @typedef {{name: string, words: string[], about: string, values: Value[]}} Command
 * @typedef {{cursor: string, commands: ?Record<string, Command[]>, messages: Message[]}} News
 * @typedef {{player: string, chat: string, lang: string, text?: string, data?: string, message?: string}} Action
 */

const RETRY_MS = 1000;
/** Longer than the bot holds a request, so only a dead connection takes this long. */
const TIMEOUT_MS = 40_000;
/** How often to send an action that the bot answers it could not save. */
const TRIES = 3;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

/**
 * Follows the bot's news for ever, through restarts.
 * @param {(news: News) => void} onNews
 * @param {(online: boolean) => void} onConnection
 */
export async function follow(onNews, onConnection) {
  let cursor = "";
  for (;;) {
    /** @type {?News} */
    const news = await fetch(`api/news?after=${cursor}`, { signal: AbortSignal.timeout(TIMEOUT_MS) })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    onConnection(news !== null);
    // Without a cursor the bot answers at once, so the page knows as soon as it is back.
    cursor = news?.cursor ?? "";
    if (news) onNews(news);
    else await pause();
  }
}

let queue = Promise.resolve(true);

/**
 * Sends an action after those before it, waiting out a restart. Resolves to whether the bot took it.
 * @param {Action} action
 */
export function act(action) {
  // randomUUID is missing over plain HTTP, except on localhost.
  const id = Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16)).join("-");
  queue = queue.then(() => post(JSON.stringify({ id, ...action })));
  return queue;
}

/**
 * Every try has the same id, so the action counts once even if only the answer was lost.
 * @param {string} body
 */
async function post(body) {
  const headers = { "content-type": "application/json" };
  for (let tries = 0; tries < TRIES; await pause()) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch("api/act", { method: "POST", headers, body, signal }).catch(() => null);
    if (response && response.status < 500) return response.ok;
    if (response?.status === 503 || response?.status === 500) tries += 1;
  }
  return false;
}
