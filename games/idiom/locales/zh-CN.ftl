title = 猜成语
rules =
    大家共用十次机会，猜一个四字成语。
    每个字的汉字、声母、韵母和声调分别标色：位置正确、位置不对或没有出现。双下划线表示整个音节都在答案里。
    “提示”会把已经猜到的部分放回正确的位置；再要一次，就送一个音节。
    /handle endless 是无尽模式，连中五题可得“汉林学士”证书；/handle daily 是每日一题。

cmd-handle = 猜一个四字成语
cmd-handle-name = 猜成语
cmd-handle-level = 常用、标准或困难
cmd-handle-endless = 无尽模式：一题接一题，猜不中为止
cmd-handle-daily = 今天的成语，在私聊里玩
cmd-handle-strict = 只接受词典里的成语
cmd-guess = 提交你猜的成语
cmd-guess-name = 猜
cmd-guess-idiom = 四个汉字
cmd-hint = 获取提示
cmd-hint-name = 提示
cmd-stop = 结束游戏

button-guess = 猜一猜
button-hint = 提示
button-sheet = 速查表
button-board = ‹ 返回
button-look-up = 查词典
prompt-guess = 请输入四个汉字

## The caption

guesses-left = 还剩 { $count } 次机会
strict-note = 只能猜成语
endless-note = 无尽模式 · 第 { $number } 题
daily-note = 每日一题 { $date }
route-private = 直接发送四个汉字，比如“一心一意”。
route-chat = 人人可猜：直接发成语，或点“猜一猜”。
route-reply = 人人可猜：用成语回复本消息，或点“猜一猜”。
route-command = 人人可猜：点“猜一猜”，或使用 /guess。
stop-asked = { $name } 想结束本局，再有一位玩家发送 /stop 即可结束。
won =
    { $count ->
        [1] 🎉 { $name } 一次就猜中了！
       *[other] 🎉 { $name } 在第 { $count } 次猜中了！
    }
lost = 机会用完了，答案是：
timed-out = 时间到，答案是：
stopped = 游戏已结束，答案是：
meaning = 英文释义：{ $meaning }（CC-CEDICT）
hints-taken = 用了 { $count } 次提示
run-goes-on = 🔥 已连中 { $count } 题，下一题！
run-over = 本轮共连中 { $count } 题。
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
row-hint = 提示
row-answer = 答案
row-blank = 请猜
player-number = 玩家 { $number }
key-in-place = 位置正确
key-elsewhere = 位置不对
key-absent = 没有出现
key-syllable = 整个音节
key-no-initial = 零声母
key-neutral-tone = 轻声
key-untried = 还没试过
sheet-initials = 声母
sheet-finals = 韵母
sheet-untried = 还没试过：

## Keepsakes

grid-heading = 猜成语 { $date } { $score }
grid-streak = 🔥 连续 { $count } 天
scholar = 汉林学士
certificate-heading = 兹授予称号
certificate-feat = 连中 { $count } 题，特发此证
certificate-award = 🎓 连中 { $count } 题！{ $names } 荣获“汉林学士”称号。

## Settings

option-level = 难度
option-level-common = 常用
option-level-standard = 标准
option-level-hard = 困难
option-strict = 只能猜成语
option-palette = 配色
option-palette-standard = 青绿与橙
option-palette-enhanced = 色觉增强
option-notation = 注音方式
option-notation-digits = 数字标调
option-notation-marks = 符号标调
option-notation-zhuyin = 注音符号
option-hints = 提示
option-hints-generous = 可送音节
option-hints-known = 只整理已知
option-pause = 每人猜测间隔
option-pause-10s = 10 秒
option-pause-30s = 30 秒
option-pause-1m = 1 分钟
option-pause-2m = 2 分钟
option-overhear = 聊天算作猜测
option-overhear-idioms = 仅成语
option-overhear-any = 任意四字
option-overhear-nothing = 都不算

## Refusals and notices

guess-empty = 请给出四个汉字，比如 /guess 一心一意。
guess-length = 要猜四个字，这里有 { $count } 个。不扣次数。
guess-not-chinese = 请只用汉字来猜，比如“一心一意”。不扣次数。
guess-no-reading = 查不到“{ $character }”的读音。不扣次数。
guess-unknown = 词典里没有“{ $word }”，本局只能猜成语。不扣次数。
guess-repeated = 第 { $row } 行已经猜过这个了。不扣次数。
guess-is-stop = 这不算猜测。要结束游戏，请使用 /stop。
guess-late = 那是上一题的答案，新的一题已经开始了。不扣次数。
guess-too-soon = 也让别人猜猜吧：{ $seconds } 秒后你可以再猜。不扣次数。
hint-nothing-new = 没有新线索：这里的提示只整理已经猜到的部分。
no-such-level = /handle 后面可以写难度（常用、标准、困难），或者：严格、无尽、每日。
daily-is-fixed = 每日一题只有一个成语，人人相同。请单独使用 /handle daily。
hint-too-soon = 先猜一次，才能给提示。
hint-needs-guess = 再猜一次，才有新的提示。
hint-spent = 不能再提示了，剩下的靠你了。
stop-not-playing = 只有发起人、群管理员，或两位猜过的玩家一起，才能结束本局。
stop-noted = 已记下。再有一位玩家发送 /stop，本局就结束。
stop-needs-another = 你已经提过了，还需要另一位玩家发送 /stop。
no-answers = 没有可以出题的成语。

## The dictionary

meaning-plain = { $meaning }
