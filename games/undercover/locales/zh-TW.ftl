title = 誰是臥底
rules =
    4 到 12 人參加。多數人拿到同一個詞，臥底拿到一個相近的詞，誰都不知道自己的身分。
    按「我的詞」查看自己的詞。大家輪流用一句話描述它，但不能說出這個詞，然後一起投票，讓一個人出局。
    臥底全部出局，平民獲勝；臥底人數追平平民，臥底獲勝。
lobby-about = 每人拿到一個詞，只有臥底的略有不同。輪流描述，把最可疑的人投出局。臥底也可能就是你！

cmd-undercover = 找出拿到不同詞語的那個人
cmd-undercover-name = 誰是臥底
cmd-clue = 描述你拿到的詞
cmd-clue-name = 描述
cmd-clue-text = 你的描述（最多 120 個字）
cmd-clue-text-name = 內容
option-blank = 白板
team-civilian = 平民
team-undercover = 臥底
team-blank = 白板

button-word = 我的詞
button-clue = 描述
button-in-full = 全文 { $page }/{ $pages }
prompt-clue = 請描述你的詞
your-word = 你的詞：{ $word }
your-word-blank = 你是白板，沒有詞。聽別人怎麼說，別露餡，留到最後就算贏。

## The board

heading-clues = 第 { $round } 輪 · 描述
heading-tie = 第 { $round } 輪 · 平票者再描述
heading-vote = 第 { $round } 輪 · 投票
heading-second-vote = 第 { $round } 輪 · 再次投票
line-up = 共 { $players } 人，{ $count } 名臥底
line-up-blank = 共 { $players } 人，{ $count } 名臥底，1 名白板
out-list = 已出局：{ $names }
no-clue = （沒有發言）
how-to-begin = 請每個人先按「我的詞」，不要告訴別人。
how-to-begin-private = 詞語已私訊傳給各位，請保密。
how-to-reply = 輪到你時，請描述你的詞：回覆這則訊息，或傳送 /clue 加上描述。
how-to-command = 輪到你時，請描述你的詞：按「描述」，或傳送 /clue 加上描述。
how-to-vote = 誰是臥底？點選名字投票。已投 { $voted }/{ $count } 人。
how-to-vote-plain = 誰是臥底？請選一個名字。
card-speaking = 正在發言
card-spoke = ✓ 已發言
card-skipped = 沒有發言
card-waiting = 等待發言
card-voting = 考慮中…
card-voted = ✓ 已投票
card-out = × 已出局

## The result of a vote

ballot = 🗳 { $name }（{ $count } 票）← { $voters }
voted-out = { $name } 被投票出局。
goes-on = 臥底還在你們中間。
tie = 平票。請 { $names } 再描述一次。
second-tie = 再次平票，沒有人被投票出局。
no-votes = 沒有人投票。
silenced = 連續兩輪沉默而出局：{ $names }。

## The ending

civilians-win = 平民獲勝！
undercovers-win = 臥底獲勝！
nobody-wins = 雙方都已出局，不分勝負。
stopped = 遊戲已中止。
reveal-civilian = 🙂 平民的詞是「{ $word }」：{ $names }
reveal-undercover = 🕵️ 臥底的詞是「{ $word }」：{ $names }
reveal-blank = ⬜ 白板：{ $name }
reveal-blank-won = ⬜ 白板：{ $name }，留到了最後，一同獲勝！

## Answers to a move. The chat may see these, so none has a word, a side or a vote in it.

vote-counted = 已投票。最後一人投票之前，你還可以改票。
too-few-for-blank = 有白板時至少需要 { $count } 人。請再等等，或關閉白板。
clue-empty = 請在指令後面寫上描述，例如：/clue 很常看到
clue-too-long = 這則描述有 { $count } 個字，最多只能有 { $most } 個。請寫短一點。
clue-not-allowed = 這則描述不能用。請換一種說法，別洩漏你的詞。
time-to-vote = 描述已經結束，請點選名字投票。
time-for-clues = 描述結束後才能投票。
vote-self = 不能投給自己。
vote-out = 這個人已經出局，請投給別人。
vote-not-tied = 這次只能投給平票的人。
vote-unknown = 這個人不在本局遊戲裡。
