title = 成语接龙
rules =
    每个成语的首字要和前一个成语的末字同音：一心一意、异想天开、开门见山。成语不能重复。
    在群里，/chain 是抢答，先接上的得 1 分。/chain 轮流 是轮流接龙，时限越来越短，坚持到最后的人获胜。私聊时和电脑对战：/chain 简单、普通或困难。
    接出无人能接的成语可多得 2 分。每人有 3 次提示。
lobby-about = 轮流接成语，超时出局，坚持到最后的人获胜。

cmd-chain = 玩成语接龙
cmd-chain-name = 成语接龙
cmd-chain-mode = 抢答、轮流，或和电脑对战（三种难度）
cmd-chain-mode-name = 玩法
cmd-chain-mode-race = 抢答
cmd-chain-mode-turns = 轮流
cmd-chain-mode-easy = 简单电脑
cmd-chain-mode-normal = 普通电脑
cmd-chain-mode-hard = 困难电脑
cmd-guess = 接一个成语
cmd-guess-name = 猜
cmd-guess-idiom = 四个汉字
cmd-guess-idiom-name = 成语
cmd-hint = 获取提示
cmd-hint-name = 提示
cmd-stop = 结束游戏

button-guess = 作答
button-hint = 提示
prompt-guess = 下一个成语

## The board

form-race = 先得 { $target } 分获胜
form-turns = 轮流
form-duel = { $strength }电脑
meaning = 英文释义：{ $meaning }（CC-CEDICT）
meaning-plain = { $meaning }
wanted-syllable = 用“{ $character }”或读 { $sound } 的字开头，声调不限。
wanted-tone = 用“{ $character }”或读 { $sound } 的字开头，声调要相同。
wanted-character = 必须用“{ $character }”字开头。
route-private = 直接发送成语。
route-chat = 直接说出成语，或点“作答”。
route-reply = 用成语回复这条消息，或点“作答”。
route-command = 点“作答”，或用 /guess。
race-clock = 人人可接，先接上的得分。⏱ { $count } 秒
dead-end = 🧱 “{ $word }”无人能接！{ $name } 多得 { $bonus } 分，重新起头。
too-slow = ⌛ { $name } 超时出局。
stuck = 🤖 { $name } 接不上了。
record = 🏆 最长纪录：{ $count } 个

## The ending

timed-out = ⌛ 时间到，没有人接上。
stopped = 游戏已结束。
full = 这条龙已经不能再长了！
could-follow = “{ $last }”可以接“{ $word }”。
place = 第 { $place } 名 { $name } · { $count } 分
won = 🎉 { $name } 获胜！
tied = 🎉 { $count } 人并列第一！
length = 共接 { $count } 个
new-record = 🏆 共接 { $count } 个，刷新纪录！
opener = 起头
bonus = 绝杀 +{ $bonus }

## Settings

option-match = 接法
option-match-syllable = 同音
option-match-tone = 同音同调
option-match-character = 同字
option-strength = 电脑难度
option-strength-easy = 简单
option-strength-normal = 普通
option-strength-hard = 困难
option-target = 抢答获胜分数
option-target-5 = 5
option-target-10 = 10
option-target-20 = 20
option-target-30 = 30
option-time = 作答时限
option-time-30s = 30 秒
option-time-1m = 1 分钟
option-time-2m = 2 分钟
option-time-5m = 5 分钟

## Refusals

no-such-mode = /chain 后面可以写：抢答、轮流、简单、普通或困难。
no-openers = 词典里的常用成语太少，无法起头。
answer-not-chinese = 请写一个四字成语，例如“一心一意”。
answer-length = 成语要有四个字，你写了 { $count } 个。
answer-unknown = 词典里没有“{ $word }”，换一个吧。
answer-used = “{ $word }”已经用过了，换一个吧。
answer-late = “{ $word }”慢了一步，已经有人接上了。不扣分。
answer-no-match = “{ $word }”以 { $found } 开头，现在要接 { $wanted }。
hint-shown = 这个成语已经提示过了。
hints-spent = 你的 { $count } 次提示已经用完了。
no-hint = 词典有改动，现在没有成语能接了。
