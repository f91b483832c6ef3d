title = 猜成語
rules =
    大家共用十次機會，猜一個四字成語。
    每個字的漢字、聲母、韻母和聲調分別標色：位置正確、位置不對或沒有出現。雙底線表示整個音節都在答案裡。讀音以大陸的漢語拼音為準。
    「提示」會把已經猜到的部分放回正確的位置；再要一次，就送一個音節。
    /handle endless 是無盡模式，連中五題可得「漢林學士」證書；/handle daily 是每日一題。

cmd-handle = 猜一個四字成語
cmd-handle-name = 猜成語
cmd-handle-level = 常用、標準或困難
cmd-handle-endless = 無盡模式：一題接一題，猜不中為止
cmd-handle-daily = 今天的成語，在私訊裡玩
cmd-handle-strict = 只接受詞典裡的成語
cmd-guess = 送出你猜的成語
cmd-guess-name = 猜
cmd-guess-idiom = 四個漢字
cmd-hint = 取得提示
cmd-hint-name = 提示
cmd-stop = 結束遊戲

button-guess = 猜一猜
button-hint = 提示
button-sheet = 速查表
button-board = ‹ 返回
button-look-up = 查詞典
prompt-guess = 請輸入四個漢字

## The caption

guesses-left = 還剩 { $count } 次機會
strict-note = 只能猜成語
endless-note = 無盡模式 · 第 { $number } 題
daily-note = 每日一題 { $date }
route-private = 直接傳送四個漢字，例如「一心一意」。
route-chat = 人人可猜：直接輸入成語，或按「猜一猜」。
route-reply = 人人可猜：用成語回覆這則訊息，或按「猜一猜」。
route-command = 人人可猜：按「猜一猜」，或使用 /guess。
stop-asked = { $name } 想結束本局，再有一位玩家傳送 /stop 即可結束。
won =
    { $count ->
        [1] 🎉 { $name } 一次就猜中了！
       *[other] 🎉 { $name } 在第 { $count } 次猜中了！
    }
lost = 機會用完了，答案是：
timed-out = 時間到，答案是：
stopped = 遊戲已結束，答案是：
meaning = 英文釋義：{ $meaning }（CC-CEDICT）
hints-taken = 用了 { $count } 次提示
run-goes-on = 🔥 已連中 { $count } 題，下一題！
run-over = 本輪共連中 { $count } 題。
tries = 猜測次數

## The text board

text-opening = 猜一個四字成語。漢字、聲母、韻母、聲調和音節分別標記：
text-legend = 🟩 位置正確 · 🟧 位置不對 · ⬜ 沒有出現
text-hint = 💡 提示：{ $row }
part-character = 字
part-initial = 聲
part-final = 韻
part-tone = 調
part-syllable = 音

## The picture

status-won = 第 { $count } 次猜中
status-over = 未猜中
row-hint = 提示
row-answer = 答案
row-blank = 請猜
player-number = 玩家 { $number }
key-in-place = 位置正確
key-elsewhere = 位置不對
key-absent = 沒有出現
key-syllable = 整個音節
key-no-initial = 零聲母
key-neutral-tone = 輕聲
key-untried = 還沒試過
sheet-initials = 聲母
sheet-finals = 韻母
sheet-untried = 還沒試過：

## Keepsakes

grid-heading = 猜成語 { $date } { $score }
grid-streak = 🔥 連續 { $count } 天
scholar = 漢林學士
certificate-heading = 茲授予稱號
certificate-feat = 連中 { $count } 題，特發此證
certificate-award = 🎓 連中 { $count } 題！{ $names } 榮獲「漢林學士」稱號。

## Settings

option-level = 難度
option-level-common = 常用
option-level-standard = 標準
option-level-hard = 困難
option-strict = 只能猜成語
option-palette = 配色
option-palette-standard = 青綠與橙
option-palette-enhanced = 色覺增強
option-notation = 注音方式
option-notation-digits = 數字標調
option-notation-marks = 符號標調
option-notation-zhuyin = 注音符號
option-hints = 提示
option-hints-generous = 可送音節
option-hints-known = 只整理已知
option-pause = 每人猜測間隔
option-pause-10s = 10 秒
option-pause-30s = 30 秒
option-pause-1m = 1 分鐘
option-pause-2m = 2 分鐘
option-overhear = 聊天算作猜測
option-overhear-idioms = 僅成語
option-overhear-any = 任意四字
option-overhear-nothing = 都不算

## Refusals and notices

guess-empty = 請輸入四個漢字，例如 /guess 一心一意。
guess-length = 要猜四個字，這裡有 { $count } 個。不扣次數。
guess-not-chinese = 請只用漢字來猜，例如「一心一意」。不扣次數。
guess-no-reading = 查不到「{ $character }」的讀音。不扣次數。
guess-unknown = 詞典裡沒有「{ $word }」，本局只能猜成語。不扣次數。
guess-repeated = 第 { $row } 次已經猜過這個了。不扣次數。
guess-is-stop = 這不算猜測。要結束遊戲，請使用 /stop。
guess-late = 那是上一題的答案，新的一題已經開始了。不扣次數。
guess-too-soon = 也讓別人猜猜吧：{ $seconds } 秒後你可以再猜。不扣次數。
hint-nothing-new = 沒有新線索：這裡的提示只整理已經猜到的部分。
no-such-level = /handle 後面可以寫難度（常用、標準、困難），或者：嚴格、無盡、每日。
daily-is-fixed = 每日一題只有一個成語，人人相同。請單獨使用 /handle daily。
hint-too-soon = 先猜一次，才能給提示。
hint-needs-guess = 再猜一次，才有新的提示。
hint-spent = 不能再提示了，剩下的靠你了。
stop-not-playing = 只有發起人、群組管理員，或兩位猜過的玩家一起，才能結束本局。
stop-noted = 已記下。再有一位玩家傳送 /stop，本局就結束。
stop-needs-another = 你已經提過了，還需要另一位玩家傳送 /stop。
no-answers = 沒有可以出題的成語。

## The dictionary

meaning-plain = { $meaning }
