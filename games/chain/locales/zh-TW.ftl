title = 成語接龍
rules =
    每個成語的首字要和前一個成語的末字同音：一心一意、異想天開、開門見山。成語不能重複。
    在群組裡，/chain 是搶答，先接上的得 1 分。/chain 輪流 是輪流接龍，時限越來越短，撐到最後的人獲勝。私訊時和電腦對戰：/chain 簡單、普通或困難。
    接出無人能接的成語可多得 2 分。每人有 3 次提示。
lobby-about = 輪流接成語，逾時出局，撐到最後的人獲勝。

cmd-chain = 玩成語接龍
cmd-chain-name = 成語接龍
cmd-chain-mode = 搶答、輪流，或和電腦對戰（三種難度）
cmd-chain-mode-name = 玩法
cmd-chain-mode-race = 搶答
cmd-chain-mode-turns = 輪流
cmd-chain-mode-easy = 簡單電腦
cmd-chain-mode-normal = 普通電腦
cmd-chain-mode-hard = 困難電腦
cmd-guess = 接一個成語
cmd-guess-name = 猜
cmd-guess-idiom = 四個漢字
cmd-guess-idiom-name = 成語
cmd-hint = 取得提示
cmd-hint-name = 提示
cmd-stop = 結束遊戲

button-guess = 作答
button-hint = 提示
prompt-guess = 下一個成語

## The board

form-race = 先得 { $target } 分獲勝
form-turns = 輪流
form-duel = { $strength }電腦
meaning = 英文釋義：{ $meaning }（CC-CEDICT）
meaning-plain = { $meaning }
wanted-syllable = 用「{ $character }」或讀 { $sound } 的字開頭，聲調不限。
wanted-tone = 用「{ $character }」或讀 { $sound } 的字開頭，聲調要相同。
wanted-character = 必須用「{ $character }」字開頭。
route-private = 直接傳送成語。
route-chat = 直接說出成語，或按「作答」。
route-reply = 用成語回覆這則訊息，或按「作答」。
route-command = 按「作答」，或用 /guess。
race-clock = 人人可接，先接上的得分。⏱ { $count } 秒
dead-end = 🧱 「{ $word }」無人能接！{ $name } 多得 { $bonus } 分，重新起頭。
too-slow = ⌛ { $name } 逾時出局。
stuck = 🤖 { $name } 接不上了。
record = 🏆 最長紀錄：{ $count } 個

## The ending

timed-out = ⌛ 時間到，沒有人接上。
stopped = 遊戲已結束。
full = 這條龍已經不能再長了！
could-follow = 「{ $last }」可以接「{ $word }」。
place = 第 { $place } 名 { $name } · { $count } 分
won = 🎉 { $name } 獲勝！
tied = 🎉 { $count } 人並列第一！
length = 共接 { $count } 個
new-record = 🏆 共接 { $count } 個，刷新紀錄！
opener = 起頭
bonus = 絕殺 +{ $bonus }

## Settings

option-match = 接法
option-match-syllable = 同音
option-match-tone = 同音同調
option-match-character = 同字
option-strength = 電腦難度
option-strength-easy = 簡單
option-strength-normal = 普通
option-strength-hard = 困難
option-target = 搶答獲勝分數
option-target-5 = 5
option-target-10 = 10
option-target-20 = 20
option-target-30 = 30
option-time = 作答時限
option-time-30s = 30 秒
option-time-1m = 1 分鐘
option-time-2m = 2 分鐘
option-time-5m = 5 分鐘

## Refusals

no-such-mode = /chain 後面可以寫：搶答、輪流、簡單、普通或困難。
no-openers = 詞典裡的常用成語太少，無法起頭。
answer-not-chinese = 請寫一個四字成語，例如「一心一意」。
answer-length = 成語要有四個字，你寫了 { $count } 個。
answer-unknown = 詞典裡沒有「{ $word }」，換一個吧。
answer-used = 「{ $word }」已經用過了，換一個吧。
answer-late = 「{ $word }」慢了一步，已經有人接上了。不扣分。
answer-no-match = 「{ $word }」以 { $found } 開頭，現在要接 { $wanted }。
hint-shown = 這個成語已經提示過了。
hints-spent = 你的 { $count } 次提示已經用完了。
no-hint = 詞典有變動，現在沒有成語能接了。
