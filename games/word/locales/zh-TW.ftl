title = 猜單字
rules =
    大家共用六次機會，猜一個五個字母的英文單字。
    每個字母分別標色：🟩 位置正確，🟧 位置不對，⬜ 沒有出現。詞表裡沒有的單字不扣次數。
    /word 困難 是困難模式，每次都要用上已猜到的字母；/word 每日 是每日一題。
tries = 猜測次數

cmd-word = 猜一個五個字母的英文單字
cmd-word-name = 猜單字
cmd-word-hard = 困難模式：每次都要用上已猜到的字母
cmd-word-hard-name = 困難
cmd-word-daily = 每日一題，在私訊裡玩
cmd-word-daily-name = 每日
cmd-guess = 猜一個單字
cmd-guess-name = 猜
cmd-guess-word = 五個字母的英文單字
cmd-guess-word-name = 單字

button-guess = 猜一猜
button-look-up = 查字典
prompt-guess = 請輸入五個字母的英文單字

## The caption

guesses-left = 還剩 { $count } 次機會
daily-note = 每日一題 { $date }
hard-note = 困難：要用上已猜到的字母
route-private = 直接傳送五個字母的英文單字。
route-chat = 人人可猜：直接傳五個字母的單字，或按「猜一猜」。
route-reply = 人人可猜：用五個字母的單字回覆這則訊息，或按「猜一猜」。
route-command = 人人可猜：按「猜一猜」，或用 /guess 加五個字母的單字。
stop-asked = { $name } 想結束本局，再有一位玩家傳送 /stop 即可結束。
won =
    { $count ->
        [1] 🎉 { $name } 一次就猜中了！
        [6] 🎉 { $name } 在最後一次猜中了！
       *[other] 🎉 { $name } 在第 { $count } 次猜中了！
    }
lost = 機會用完了。
timed-out = 時間到。
helped = 🤝 助攻：{ $names }
top-helped = 助攻
stopped = 遊戲已結束。
answer = 答案是 { $word }
meaning = 英文釋義：{ $meaning }（WordNet）
grid-heading = 猜單字 { $date } { $score }
grid-streak = 🔥 連續 { $count } 天
reveal = { $word }

## The text board

text-opening = 猜一個五個字母的英文單字。每個字母分別標記：
text-legend = 🟩 位置正確 · 🟧 位置不對 · ⬜ 沒有出現
text-absent = 沒有出現：{ $letters }
text-untried = 還沒試過：{ $letters }

## The picture

status-hard = 困難 · { guesses-left }
row-next = ← 人人可猜
key-in-place = 位置正確
key-elsewhere = 位置不對
key-absent = 沒有出現

## Settings

option-palette = 配色
option-palette-about = 色覺增強配色是深藍與金色。立即生效。
option-palette-standard = 青綠與橙
option-palette-enhanced = 色覺增強
option-overhear = 聊天算猜測
option-overhear-about = 開啟後，群組裡只含一個五字母單字的訊息都算猜測，「hello」也不例外。
option-pause = 每人間隔
option-pause-about = 每位玩家猜過之後，要等多久才能再猜。
option-pause-10s = 10 秒
option-pause-30s = 30 秒
option-pause-1m = 1 分鐘
option-pause-2m = 2 分鐘
option-gap = 全群間隔
option-gap-about = 有人猜過之後，大家要等多久才能再猜，以便看清結果。
option-gap-3s = 3 秒
option-gap-5s = 5 秒
option-gap-10s = 10 秒
option-gap-30s = 30 秒
option-timeout = 逾時
option-timeout-about = 超過這個時間沒有人猜，本局就結束。
option-timeout-2m = 2 分鐘
option-timeout-5m = 5 分鐘
option-timeout-10m = 10 分鐘
option-timeout-30m = 30 分鐘
option-timeout-1h = 1 小時
option-timeout-6h = 6 小時
option-timeout-1d = 1 天

## Refusals and notices

guess-empty = 請輸入五個字母的單字，例如 /guess crane。
guess-length = 單字要有五個字母，你寫了 { $count } 個。不扣次數。
guess-not-letters = 請只用字母 A 到 Z 寫一個單字，例如 CRANE。不扣次數。
guess-unknown = 詞表裡沒有 { $word }。不扣次數。
guess-repeated = 第 { $row } 列已經猜過 { $word } 了。不扣次數。
guess-too-soon = 讓別人也猜一猜吧，{ $seconds } 秒後你可以再猜。不扣次數。
guess-in-gap = 這個群組設定了猜測間隔，請 { $seconds } 秒後再猜。不扣次數。
hard-place = 困難模式下，第 { $place } 個字母必須是 { $letter }。不扣次數。
hard-letter = 困難模式下，單字裡必須有 { $count } 個 { $letter }。不扣次數。
tip-chat = 這則訊息沒有算作猜測。想猜這個單字，請傳送 /guess { $word } 或回覆棋盤。管理員可用 /settings word overhear on 讓一般訊息也算數
stop-not-playing = 只有開局的人、群組管理員或兩位猜過的玩家可以結束本局。
stop-noted = 已記下。再有一位玩家傳送 /stop，本局就會結束。
stop-needs-another = 你已經提過了，還需要另一位玩家傳送 /stop。
