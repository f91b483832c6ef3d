title = 猜单词
rules =
    大家共用六次机会，猜一个五个字母的英文单词。
    每个字母分别标色：🟩 位置正确，🟧 位置不对，⬜ 没有出现。词表里没有的词不扣次数。
    /word 困难 是困难模式，每次都要用上已猜到的字母；/word 每日 是每日一题。
tries = 猜测次数

cmd-word = 猜一个五个字母的英文单词
cmd-word-name = 猜单词
cmd-word-hard = 困难模式：每次都要用上已猜到的字母
cmd-word-hard-name = 困难
cmd-word-daily = 每日一题，在私聊里玩
cmd-word-daily-name = 每日
cmd-guess = 猜一个单词
cmd-guess-name = 猜
cmd-guess-word = 五个字母的英文单词
cmd-guess-word-name = 单词

button-guess = 猜一猜
button-look-up = 查词典
prompt-guess = 请输入五个字母的英文单词

## The caption

guesses-left = 还剩 { $count } 次机会
daily-note = 每日一题 { $date }
hard-note = 困难：要用上已猜到的字母
route-private = 直接发送五个字母的英文单词。
route-chat = 人人可猜：直接发五个字母的单词，或点“猜一猜”。
route-reply = 人人可猜：用五个字母的单词回复这条消息，或点“猜一猜”。
route-command = 人人可猜：点“猜一猜”，或用 /guess 加五个字母的单词。
stop-asked = { $name } 想结束本局，再有一位玩家发送 /stop 即可结束。
won =
    { $count ->
        [1] 🎉 { $name } 一次就猜中了！
        [6] 🎉 { $name } 在最后一次猜中了！
       *[other] 🎉 { $name } 在第 { $count } 次猜中了！
    }
lost = 机会用完了。
timed-out = 时间到。
helped = 🤝 助攻：{ $names }
top-helped = 助攻
stopped = 游戏已结束。
answer = 答案是 { $word }
meaning = 英文释义：{ $meaning }（WordNet）
grid-heading = 猜单词 { $date } { $score }
grid-streak = 🔥 连续 { $count } 天
reveal = { $word }

## The text board

text-opening = 猜一个五个字母的英文单词。每个字母分别标记：
text-legend = 🟩 位置正确 · 🟧 位置不对 · ⬜ 没有出现
text-absent = 没有出现：{ $letters }
text-untried = 还没试过：{ $letters }

## The picture

status-hard = 困难 · { guesses-left }
row-next = ← 人人可猜
key-in-place = 位置正确
key-elsewhere = 位置不对
key-absent = 没有出现

## Settings

option-palette = 配色
option-palette-about = 色觉增强配色是深蓝与金色。立即生效。
option-palette-standard = 青绿与橙
option-palette-enhanced = 色觉增强
option-overhear = 聊天算猜测
option-overhear-about = 开启后，群里只含一个五字母单词的消息都算猜测，“hello”也不例外。
option-pause = 每人间隔
option-pause-about = 每位玩家猜过之后，要等多久才能再猜。
option-pause-10s = 10 秒
option-pause-30s = 30 秒
option-pause-1m = 1 分钟
option-pause-2m = 2 分钟
option-gap = 全群间隔
option-gap-about = 有人猜过之后，大家要等多久才能再猜，以便看清结果。
option-gap-3s = 3 秒
option-gap-5s = 5 秒
option-gap-10s = 10 秒
option-gap-30s = 30 秒
option-timeout = 超时
option-timeout-about = 超过这个时间没有人猜，本局就结束。
option-timeout-2m = 2 分钟
option-timeout-5m = 5 分钟
option-timeout-10m = 10 分钟
option-timeout-30m = 30 分钟
option-timeout-1h = 1 小时
option-timeout-6h = 6 小时
option-timeout-1d = 1 天

## Refusals and notices

guess-empty = 请输入五个字母的单词，比如 /guess crane。
guess-length = 单词要有五个字母，你写了 { $count } 个。不扣次数。
guess-not-letters = 请只用字母 A 到 Z 写一个单词，比如 CRANE。不扣次数。
guess-unknown = 词表里没有 { $word }。不扣次数。
guess-repeated = 第 { $row } 行已经猜过 { $word } 了。不扣次数。
guess-too-soon = 让别人也猜一猜吧，{ $seconds } 秒后你可以再猜。不扣次数。
guess-in-gap = 本群设置了猜测间隔，请 { $seconds } 秒后再猜。不扣次数。
hard-place = 困难模式下，第 { $place } 个字母必须是 { $letter }。不扣次数。
hard-letter = 困难模式下，单词里必须有 { $count } 个 { $letter }。不扣次数。
tip-chat = 这条消息没有算作猜测。想猜这个词，请发送 /guess { $word } 或回复棋盘。管理员可用 /settings word overhear on 让普通消息也算数
stop-not-playing = 只有开局的人、群管理员或两位猜过的玩家可以结束本局。
stop-noted = 已记下。再有一位玩家发送 /stop，本局就会结束。
stop-needs-another = 你已经提过了，还需要另一位玩家发送 /stop。
