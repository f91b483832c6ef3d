title = 谁是卧底
rules =
    4 到 12 人参加。多数人拿到同一个词，卧底拿到一个相近的词，谁都不知道自己的身份。
    点“我的词”查看自己的词。大家轮流用一句话描述它，但不能说出这个词，然后一起投票，让一个人出局。
    卧底全部出局，平民获胜；卧底人数追平平民，卧底获胜。
lobby-about = 每人拿到一个词，只有卧底的略有不同。轮流描述，把最可疑的人投出局。卧底也可能就是你！

cmd-undercover = 找出拿到不同词语的那个人
cmd-undercover-name = 谁是卧底
cmd-clue = 描述你拿到的词
cmd-clue-name = 描述
cmd-clue-text = 你的描述（最多 120 个字）
cmd-clue-text-name = 内容
option-blank = 白板
team-civilian = 平民
team-undercover = 卧底
team-blank = 白板

button-word = 我的词
button-clue = 描述
button-in-full = 全文 { $page }/{ $pages }
prompt-clue = 请描述你的词
your-word = 你的词：{ $word }
your-word-blank = 你是白板，没有词。听别人怎么说，别露馅，留到最后就算赢。

## The board

heading-clues = 第 { $round } 轮 · 描述
heading-tie = 第 { $round } 轮 · 平票者再描述
heading-vote = 第 { $round } 轮 · 投票
heading-second-vote = 第 { $round } 轮 · 再次投票
line-up = 共 { $players } 人，{ $count } 名卧底
line-up-blank = 共 { $players } 人，{ $count } 名卧底，1 名白板
out-list = 已出局：{ $names }
no-clue = （没有发言）
how-to-begin = 请每个人先点“我的词”，不要告诉别人。
how-to-begin-private = 词语已私聊发给各位，请保密。
how-to-reply = 轮到你时，请描述你的词：回复这条消息，或发送 /clue 加上描述。
how-to-command = 轮到你时，请描述你的词：点“描述”，或发送 /clue 加上描述。
how-to-vote = 谁是卧底？点名字投票。已投 { $voted }/{ $count } 人。
how-to-vote-plain = 谁是卧底？请选一个名字。
card-speaking = 正在发言
card-spoke = ✓ 已发言
card-skipped = 没有发言
card-waiting = 等待发言
card-voting = 考虑中…
card-voted = ✓ 已投票
card-out = × 已出局

## The result of a vote

ballot = 🗳 { $name }（{ $count } 票）← { $voters }
voted-out = { $name } 被投票出局。
goes-on = 卧底还在你们中间。
tie = 平票。请 { $names } 再描述一次。
second-tie = 再次平票，没有人被投票出局。
no-votes = 没有人投票。
silenced = 连续两轮沉默而出局：{ $names }。

## The ending

civilians-win = 平民获胜！
undercovers-win = 卧底获胜！
nobody-wins = 双方都已出局，不分胜负。
stopped = 游戏已中止。
reveal-civilian = 🙂 平民的词是“{ $word }”：{ $names }
reveal-undercover = 🕵️ 卧底的词是“{ $word }”：{ $names }
reveal-blank = ⬜ 白板：{ $name }
reveal-blank-won = ⬜ 白板：{ $name }，留到了最后，一同获胜！

## Answers to a move. The chat may see these, so none has a word, a side or a vote in it.

vote-counted = 已投票。最后一人投票之前，你还可以改票。
too-few-for-blank = 有白板时至少需要 { $count } 人。请再等等，或关闭白板。
clue-empty = 请在指令后面写上描述，例如：/clue 经常能见到
clue-too-long = 这条描述有 { $count } 个字，最多只能有 { $most } 个。请写短一点。
clue-not-allowed = 这条描述不能用。请换一种说法，别泄露你的词。
time-to-vote = 描述已经结束，请点名字投票。
time-for-clues = 描述结束后才能投票。
vote-self = 不能投给自己。
vote-out = 这个人已经出局，请投给别人。
vote-not-tied = 这次只能投给平票的人。
vote-unknown = 这个人不在本局游戏里。
