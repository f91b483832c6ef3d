// The page's own labels. The bot translates its messages itself.

const en = {
  title: "Teahouse",
  players: "Play as",
  noAdmin: "no admin",
  chats: "Chats",
  private: "Private",
  hall: "Tea hall",
  garden: "Garden",
  unread: "New messages",
  language: "Language",
  note: "A playground: the players are pretend, and the games are real.",
  welcome: "Pull up a chair",
  introPrivate: "This is {}’s private chat with the bot. Pick a game.",
  introGroup: "Ann, Bob and 小明 are admins here, and the rest are not. Take turns as each, or /invite the other group.",
  handle: "Idiom Wordle",
  handleAbout: "Guess a Chinese idiom",
  solitaire: "Solitaire",
  solitaireAbout: "Klondike, by buttons",
  chain: "Idiom Chain",
  chainAbout: "Start where the last idiom ended",
  word: "Five letters",
  wordAbout: "Guess an English word",
  undercover: "Undercover",
  undercoverAbout: "Find the odd word, for 4 or more",
  help: "Help",
  helpAbout: "Commands and rules",
  messages: "Messages",
  message: "Message",
  placeholder: "Message as {}",
  commands: "Commands",
  send: "Send",
  cancel: "Cancel",
  reply: "Reply",
  unreply: "Cancel the reply",
  only: "Only {} sees this",
  dismiss: "OK",
  offline: "Reconnecting… Your moves will wait.",
  failed: "The bot could not take that. Try again.",
};

/** @typedef {keyof typeof en} Word */

/** @type {Record<string, typeof en>} */
const WORDS = {
  en,
  "zh-CN": {
    title: "茶馆",
    players: "扮演",
    noAdmin: "非管理员",
    chats: "聊天",
    private: "私聊",
    hall: "茶厅",
    garden: "花园",
    unread: "有新消息",
    language: "语言",
    note: "这里是试玩场：玩家是虚拟的，游戏是真的。",
    welcome: "客官请坐",
    introPrivate: "这是{}和机器人的私聊。选个游戏吧。",
    introGroup: "Ann、Bob 和小明是管理员，其他人不是。可以轮流扮演，也可以用 /invite 邀请另一个群。",
    handle: "猜成语",
    handleAbout: "猜一个四字成语",
    solitaire: "纸牌接龙",
    solitaireAbout: "点按钮玩纸牌",
    chain: "成语接龙",
    chainAbout: "首尾相接，一个接一个",
    word: "猜单词",
    wordAbout: "猜一个五个字母的英文单词",
    undercover: "谁是卧底",
    undercoverAbout: "四人以上，找出卧底",
    help: "帮助",
    helpAbout: "指令和玩法",
    messages: "消息记录",
    message: "消息",
    placeholder: "以{}的身份发言",
    commands: "指令",
    send: "发送",
    cancel: "取消",
    reply: "回复",
    unreply: "取消回复",
    only: "仅{}可见",
    dismiss: "知道了",
    offline: "正在重新连接…你的操作会在连上后发送。",
    failed: "机器人没能处理，请再试一次。",
  },
  "zh-TW": {
    title: "茶館",
    players: "扮演",
    noAdmin: "非管理員",
    chats: "聊天室",
    private: "私訊",
    hall: "茶廳",
    garden: "花園",
    unread: "有新訊息",
    language: "語言",
    note: "這裡是試玩場：玩家是虛擬的，遊戲是真的。",
    welcome: "客官請坐",
    introPrivate: "這是{}和機器人的私訊。選個遊戲吧。",
    introGroup: "Ann、Bob 和小明是管理員，其他人不是。可以輪流扮演，也可以用 /invite 邀請另一個群組。",
    handle: "猜成語",
    handleAbout: "猜一個四字成語",
    solitaire: "紙牌接龍",
    solitaireAbout: "用按鈕就能玩",
    chain: "成語接龍",
    chainAbout: "首尾相接，一個接一個",
    word: "猜單字",
    wordAbout: "猜一個五個字母的英文單字",
    undercover: "誰是臥底",
    undercoverAbout: "四人以上，找出臥底",
    help: "說明",
    helpAbout: "指令和玩法",
    messages: "訊息紀錄",
    message: "訊息",
    placeholder: "以{}的身分發言",
    commands: "指令",
    send: "傳送",
    cancel: "取消",
    reply: "回覆",
    unreply: "取消回覆",
    only: "僅{}可見",
    dismiss: "知道了",
    offline: "正在重新連線…你的操作會在連上後送出。",
    failed: "機器人無法處理，請再試一次。",
  },
};

/**
 * The page's language that serves a browser's tag.
 * @param {string} tag
 */
export function nearest(tag) {
  if (/^zh-(hant|tw|hk|mo)/i.test(tag)) return "zh-TW";
  return /^zh/i.test(tag) ? "zh-CN" : "en";
}

/**
 * A label in the page's language, with `name` in place of `{}`.
 * @param {Word} word
 */
export function say(word, name = "") {
  return (WORDS[document.documentElement.lang] ?? en)[word].replace("{}", () => name);
}

/**
 * Switches language, and fills in every `data-text` and `data-label`.
 * @param {string} lang
 */
export function translate(lang) {
  document.documentElement.lang = lang;
  document.title = say("title");
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = say(/** @type {Word} */ (element.getAttribute("data-text")));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = say(/** @type {Word} */ (element.getAttribute("data-label")));
  }
}
