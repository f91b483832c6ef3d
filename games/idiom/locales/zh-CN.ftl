title = 猜成语
rules =
    大家共用十次机会，猜一个四字成语。
    每个字的汉字、声母、韵母和声调分别标色：位置正确、位置不对或没有出现。双下划线表示整个音节都在答案里。
    “提示”会把已经猜到的部分放回正确的位置；再要一次，就送一个音节。
    /handle 无尽 是无尽模式，连中五题可得“汉林学士”证书；/handle 每日 是每日一题。

cmd-handle = 猜一个四字成语
cmd-handle-name = 猜成语
cmd-handle-level = 成语的难度：入门、常用、标准或困难
cmd-handle-level-name = 难度
cmd-handle-level-beginner = 入门
cmd-handle-level-common = 常用
cmd-handle-level-standard = 标准
cmd-handle-level-hard = 困难
cmd-handle-endless = 无尽模式：一题接一题，猜不中为止
cmd-handle-endless-name = 无尽
cmd-handle-daily = 每日一题，在私聊里玩
cmd-handle-daily-name = 每日
cmd-handle-strict = 只接受词典里的成语
cmd-handle-strict-name = 严格
cmd-guess = 提交你猜的成语
cmd-guess-name = 猜
cmd-guess-idiom = 四个汉字或成语的拼音
cmd-guess-idiom-name = 成语
cmd-hint = 获取提示
cmd-hint-name = 提示
cmd-stop = 结束游戏

button-guess = 猜一猜
button-hint = 提示
button-sheet = 速查表
button-board = ‹ 返回
button-look-up = 查词典
button-review = 复盘
button-how = 玩法
prompt-guess = 请输入四个汉字或拼音

## The caption

guesses-left = 还剩 { $count } 次机会
strict-note = 只能猜成语
endless-note = 无尽模式 · 第 { $number } 题
daily-note = 每日一题 { $date }
level-note-beginner = 入门
level-note-common = 常用
level-note-standard = 标准
level-note-hard = 困难
route-private = 直接发送四个汉字，比如“一心一意”，也可以发成语的拼音。
route-chat = 人人可猜：直接发成语，或点“猜一猜”。
route-reply = 人人可猜：用成语回复这条消息，或点“猜一猜”。
route-command = 人人可猜：点“猜一猜”，或使用 /guess。
stop-asked = { $name } 想结束本局，再有一位玩家发送 /stop 即可结束。
won =
    { $count ->
        [1] 🎉 { $name } 一次就猜中了！
       *[other] 🎉 { $name } 在第 { $count } 次猜中了！
    }
lost = 机会用完了，答案是：
timed-out = 时间到，答案是：
helped = 🤝 助攻：{ $names }
top-helped = 助攻
top-run = 连中
top-titles = 汉林学士
stopped = 游戏已结束，答案是：
meaning = 英文释义：{ $meaning }（CC-CEDICT）
hints-taken = 💡 用了 { $count } 次提示
hints-taken-by = 💡 用了 { $count } 次提示（{ $names }）
hint-meaning = 意思：{ $meaning }
run-goes-on = 🔥 已连中 { $count } 题，下一题！
run-over =
    { $count ->
        [0] 本轮一题未中。
       *[other] 本轮共连中 { $count } 题。
    }
tries = 猜测次数

## The text board

text-opening = 猜一个四字成语。汉字、声母、韵母、声调和音节分别标记：
text-legend = 🟩 位置正确 · 🟧 位置不对 · ⬜ 没有出现
text-hint = 💡 提示：{ $row }
part-character = 字
part-initial = 声
part-final = 韵
part-tone = 调
part-syllable = 音

## The picture

status-won = 第 { $count } 次猜中
status-over = 未猜中
status-strict = 只能猜成语
row-hint = 提示
row-answer = 答案
row-blank = 请猜
key-in-place = 位置正确
key-elsewhere = 位置不对
key-absent = 没有出现
key-syllable = 整个音节
key-no-initial = 零声母
key-neutral-tone = 轻声
key-unwritten = 省略不写
key-untried = 还没试过
sheet-initials = 声母
sheet-finals = 韵母
sheet-untried = 还没试过：

## The review

review-notes = { $idiom } · 题库共 { $count } 个成语
review-column = 剩余的可能答案
review-key = ★ 缩小范围最多 · 不计提示
review-found = 猜中
review-one-left = 只剩正确答案
review-others = 还有 { $words }
review-line = { $number }. { $word } · { $name } · { $before } → { $after }
review-best = ★ { $name } 缩小范围最多：第 { $number } 次猜完，可能的答案从 { $before } 个减到 { $after } 个。
review-settled = 第 { $number } 次猜完，就只剩一个答案了。
review-picked =
    { $before ->
        [1] 可能的答案本来就只有一个。
       *[other] 第 { $number } 次从 { $before } 个可能的答案里猜中。
    }
review-open = 到最后还有 { $count } 个可能的答案。
review-gone = 已经进入后面的题了，只能复盘刚猜中的那一题。

## How to play

how-parts =
    随便猜一个四字成语，颜色会告诉你离答案有多近。
    每个字的读音分三部分：开头的辅音是声母，剩下的是韵母，还有声调。比如“足”的声母是 { $initial }，韵母是 { $final }，声调是第二声。j、q、x、y 后面的 u 按 ü 算。
    不方便打汉字时，可以发成语的拼音，比如 yi xin yi yi。
how-answer = 假如答案是“{ $idiom }” { $reading }
how-guess = 你猜了
how-absent =
    没有颜色：答案里没有这个字，
    也没有它的声母、韵母和声调。
how-elsewhere =
    答案里有“足”，但不在这个位置。
    声母 { $initial }、声调和音节（双线）也在别处。
    韵母 { $final } 的位置是对的。
how-tone = 只有声调的位置是对的。
how-in-place =
    再猜一次，整格变色：
    字对了，位置也对了。
how-text =
    猜“举足轻重”会得到：字⬜🟧⬜⬜ 声⬜🟧⬜⬜ 韵⬜🟩⬜⬜ 调⬜🟧🟩🟩。
    🟩 是位置正确，🟧 是位置不对，⬜ 是没有出现。所以“足”和它的声母在别的位置，第二个字的韵母是对的。

## Keepsakes

grid-heading = 猜成语 { $date } { $score }
grid-streak = 🔥 连续 { $count } 天
reveal = { $idiom } { $reading }
scholar = 汉林学士
certificate-heading = 兹授予称号
certificate-feat = 连中 { $count } 题，特发此证
certificate-award = 🎓 连中 { $count } 题！{ $names } 荣获“汉林学士”称号（谐音“翰林学士”，“汉”取自“汉字”）。

## Settings

option-level = 难度
option-level-about = “入门”是 300 个课本成语，“常用”是最常见的 1,500 个，“标准”是最常见的 3,000 个，“困难”是再往后的 2,000 个。
option-level-beginner = 入门
option-level-common = 常用
option-level-standard = 标准
option-level-hard = 困难
option-strict = 严格模式
option-strict-about = 开启后，只能猜词典里的成语。
option-palette = 配色
option-palette-about = 色觉增强配色是深蓝与金色。立即生效。
option-palette-standard = 青绿与橙
option-palette-enhanced = 色觉增强
option-notation = 注音方式
option-notation-about = 读音写作 chu1、chū、ㄔㄨ，或双拼的 iu1。立即生效。
option-notation-digits = 数字标调
option-notation-marks = 符号标调
option-notation-zhuyin = 注音符号
option-notation-xiaohe = 小鹤双拼
option-notation-sogou = 搜狗双拼
option-hints = 提示
option-hints-about = 提示会把已经猜到的部分放回正确的位置；没有新线索时，还可以送一个音节。
option-hints-generous = 可送音节
option-hints-known = 只整理已知
option-overhear = 聊天算猜测
option-overhear-about = 群里哪些普通消息算作猜测：词典里的成语、任意四个汉字，或都不算。
option-overhear-idioms = 仅成语
option-overhear-any = 任意四字
option-overhear-nothing = 都不算
option-pause = 每人间隔
option-pause-about = 每位玩家猜过之后，自己要等多久才能再猜。
option-pause-10s = 10 秒
option-pause-30s = 30 秒
option-pause-1m = 1 分钟
option-pause-2m = 2 分钟
option-gap = 全群间隔
option-gap-about = 任何人猜过之后，所有人要等多久才能再猜，好让大家看清结果。
option-gap-3s = 3 秒
option-gap-5s = 5 秒
option-gap-10s = 10 秒
option-gap-30s = 30 秒
option-timeout = 超时
option-timeout-about = 超过这个时间没有人猜或要提示，本局就结束。
option-timeout-default = 默认
option-timeout-2m = 2 分钟
option-timeout-5m = 5 分钟
option-timeout-10m = 10 分钟
option-timeout-30m = 30 分钟
option-timeout-1h = 1 小时
option-timeout-6h = 6 小时
option-timeout-1d = 1 天

## Refusals and notices

guess-empty = 请输入四个汉字，比如 /guess 一心一意。
guess-length = 要猜四个字，你写了 { $count } 个。不扣次数。
guess-not-chinese = 请只用汉字来猜，比如“一心一意”，或写出成语的完整拼音。没有找到这样拼的成语，不扣次数。
guess-pinyin = 点一下要猜的成语，点了才算一次。
guess-choice = { $simplified }
guess-no-reading = 查不到“{ $character }”的读音。不扣次数。
guess-unknown = 词典里没有“{ $word }”，本局只能猜成语。不扣次数。
guess-repeated = 第 { $row } 行已经猜过这个了。不扣次数。
guess-is-stop = 这不算猜测。要结束游戏，请使用 /stop。
guess-is-hint = 这不算猜测。想要提示，请点“提示”或发送 /hint。
guess-late = 那是上一题的答案，新的一题已经开始了。不扣次数。
guess-too-soon = 也让别人猜猜吧：{ $seconds } 秒后你可以再猜。不扣次数。
guess-crossed = 上一题刚被猜中，这次不扣次数。如果猜的是新的一题，请再发一次。
guess-in-gap = 本群设置了猜测间隔，请 { $seconds } 秒后再猜。不扣次数。
tip-everyday = “{ $word }”也是日常用语，所以没有算作猜测。要猜这类词，请发送 /guess { $word }
tip-reply = 回复棋盘时，只有词典里的成语才算猜测。想猜任意四个字，请点“猜一猜”，或发送 /guess { $word }
hint-just-given = 刚刚给过提示。还想要的话，请 { $seconds } 秒后再点。
hint-nothing-new = 没有新线索：这里的提示只整理已经猜到的部分。
no-such-level = /handle 后面可以写难度（入门、常用、标准、困难），或者：严格、无尽、每日。
daily-is-fixed = 每日一题只有一个成语，人人相同。请单独发送 /handle 每日。
hint-too-soon = 先猜一次，才能给提示。
hint-needs-guess = 再猜一次，才有新的提示。
hint-spent = 不能再提示了，剩下的靠你了。
stop-not-playing = 只有开局的人、群管理员，或两位猜过的玩家一起，才能结束本局。
stop-noted = 已记下。再有一位玩家发送 /stop，本局就结束。
stop-needs-another = 你已经提过了，还需要另一位玩家发送 /stop。
no-answers = 没有可以出题的成语。

## The dictionary

meaning-plain = { $meaning }
