title = 猜成語
rules =
    大家共用十次機會，猜一個四字成語。
    每個字的漢字、聲母、韻母和聲調分別標色：位置正確、位置不對或沒有出現。雙底線表示整個音節都在答案裡。讀音以大陸的漢語拼音為準。
    「提示」會把已經猜到的部分放回正確的位置；再要一次，就送一個音節。
    /handle 無盡 是無盡模式，連中五題可得「漢林學士」證書；/handle 每日 是每日一題。

cmd-handle = 猜一個四字成語
cmd-handle-name = 猜成語
cmd-handle-level = 成語的難度：入門、常用、標準或困難
cmd-handle-level-name = 難度
cmd-handle-level-beginner = 入門
cmd-handle-level-common = 常用
cmd-handle-level-standard = 標準
cmd-handle-level-hard = 困難
cmd-handle-endless = 無盡模式：一題接一題，猜不中為止
cmd-handle-endless-name = 無盡
cmd-handle-daily = 每日一題，在私訊裡玩
cmd-handle-daily-name = 每日
cmd-handle-strict = 只接受詞典裡的成語
cmd-handle-strict-name = 嚴格
cmd-guess = 送出你猜的成語
cmd-guess-name = 猜
cmd-guess-idiom = 四個漢字或成語的拼音
cmd-guess-idiom-name = 成語
cmd-hint = 取得提示
cmd-hint-name = 提示
cmd-stop = 結束遊戲

button-guess = 猜一猜
button-hint = 提示
button-sheet = 速查表
button-board = ‹ 返回
button-look-up = 查詞典
button-review = 覆盤
button-how = 玩法
prompt-guess = 請輸入四個漢字或拼音

## The caption

guesses-left = 還剩 { $count } 次機會
strict-note = 只能猜成語
endless-note = 無盡模式 · 第 { $number } 題
daily-note = 每日一題 { $date }
level-note-beginner = 入門
level-note-common = 常用
level-note-standard = 標準
level-note-hard = 困難
route-private = 直接傳送四個漢字，例如「一心一意」，也可以傳成語的拼音。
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
helped = 🤝 助攻：{ $names }
top-helped = 助攻
top-run = 連中
top-titles = 漢林學士
stopped = 遊戲已結束，答案是：
meaning = 英文釋義：{ $meaning }（CC-CEDICT）
hints-taken = 💡 用了 { $count } 次提示
hints-taken-by = 💡 用了 { $count } 次提示（{ $names }）
hint-meaning = 意思：{ $meaning }
run-goes-on = 🔥 已連中 { $count } 題，下一題！
run-over =
    { $count ->
        [0] 本輪一題未中。
       *[other] 本輪共連中 { $count } 題。
    }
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
status-strict = 只能猜成語
row-hint = 提示
row-answer = 答案
row-blank = 請猜
key-in-place = 位置正確
key-elsewhere = 位置不對
key-absent = 沒有出現
key-syllable = 整個音節
key-no-initial = 零聲母
key-neutral-tone = 輕聲
key-unwritten = 省略不寫
key-untried = 還沒試過
sheet-initials = 聲母
sheet-finals = 韻母
sheet-untried = 還沒試過：

## The review

review-notes = { $idiom } · 題庫共 { $count } 個成語
review-column = 剩下的可能答案
review-key = ★ 縮小範圍最多 · 不計提示
review-found = 猜中
review-one-left = 只剩正確答案
review-others = 還有 { $words }
review-line = { $number }. { $word } · { $name } · { $before } → { $after }
review-best = ★ { $name } 縮小範圍最多：第 { $number } 次猜完，可能的答案從 { $before } 個減到 { $after } 個。
review-settled = 第 { $number } 次猜完，就只剩一個答案了。
review-picked =
    { $before ->
        [1] 可能的答案本來就只有一個。
       *[other] 第 { $number } 次從 { $before } 個可能的答案裡猜中。
    }
review-open = 到最後還有 { $count } 個可能的答案。
review-gone = 已經進入後面的題了，只能覆盤剛猜中的那一題。

## How to play

how-parts =
    隨便猜一個四字成語，顏色會告訴你離答案有多近。
    每個字的讀音分三部分：開頭的子音是聲母，剩下的是韻母，還有聲調。例如「足」的聲母是 { $initial }，韻母是 { $final }，聲調是第二聲。j、q、x、y 後面的 u 當作 ü。
    不方便打漢字時，可以傳成語的拼音，例如 yi xin yi yi。
how-answer = 假如答案是「{ $idiom }」 { $reading }
how-guess = 你猜了
how-absent =
    沒有顏色：答案裡沒有這個字，
    也沒有它的聲母、韻母和聲調。
how-elsewhere =
    答案裡有「足」，但不在這個位置。
    聲母 { $initial }、聲調和音節（雙線）也在別處。
    韻母 { $final } 的位置是對的。
how-tone = 只有聲調的位置是對的。
how-in-place =
    再猜一次，整格變色：
    字對了，位置也對了。
how-text =
    猜「舉足輕重」會得到：字⬜🟧⬜⬜ 聲⬜🟧⬜⬜ 韻⬜🟩⬜⬜ 調⬜🟧🟩🟩。
    🟩 是位置正確，🟧 是位置不對，⬜ 是沒有出現。所以「足」和它的聲母在別的位置，第二個字的韻母是對的。

## Keepsakes

grid-heading = 猜成語 { $date } { $score }
grid-streak = 🔥 連續 { $count } 天
reveal = { $idiom } { $reading }
scholar = 漢林學士
certificate-heading = 茲授予稱號
certificate-feat = 連中 { $count } 題，特發此證
certificate-award = 🎓 連中 { $count } 題！{ $names } 榮獲「漢林學士」稱號（諧音「翰林學士」，「漢」取自「漢字」）。

## Settings

option-level = 難度
option-level-about = 「入門」是 300 個課本成語，「常用」是最常見的 1,500 個，「標準」是最常見的 3,000 個，「困難」是再往後的 2,000 個。
option-level-beginner = 入門
option-level-common = 常用
option-level-standard = 標準
option-level-hard = 困難
option-strict = 嚴格模式
option-strict-about = 開啟後，只能猜詞典裡的成語。
option-palette = 配色
option-palette-about = 色覺增強配色是深藍與金色。立即生效。
option-palette-standard = 青綠與橙
option-palette-enhanced = 色覺增強
option-notation = 注音方式
option-notation-about = 讀音寫作 chu1、chū、ㄔㄨ，或雙拼的 iu1。立即生效。
option-notation-digits = 數字標調
option-notation-marks = 符號標調
option-notation-zhuyin = 注音符號
option-notation-xiaohe = 小鶴雙拼
option-notation-sogou = 搜狗雙拼
option-hints = 提示
option-hints-about = 提示會把已經猜到的部分放回正確的位置；沒有新線索時，還可以送一個音節。
option-hints-generous = 可送音節
option-hints-known = 只整理已知
option-overhear = 聊天算猜測
option-overhear-about = 群組裡哪些一般訊息算作猜測：詞典裡的成語、任意四個漢字，或都不算。
option-overhear-idioms = 僅成語
option-overhear-any = 任意四字
option-overhear-nothing = 都不算
option-pause = 每人間隔
option-pause-about = 每位玩家猜過之後，自己要等多久才能再猜。
option-pause-10s = 10 秒
option-pause-30s = 30 秒
option-pause-1m = 1 分鐘
option-pause-2m = 2 分鐘
option-gap = 全群間隔
option-gap-about = 任何人猜過之後，所有人要等多久才能再猜，好讓大家看清結果。
option-gap-3s = 3 秒
option-gap-5s = 5 秒
option-gap-10s = 10 秒
option-gap-30s = 30 秒
option-timeout = 逾時
option-timeout-about = 超過這個時間沒有人猜或要提示，本局就結束。
option-timeout-default = 預設
option-timeout-2m = 2 分鐘
option-timeout-5m = 5 分鐘
option-timeout-10m = 10 分鐘
option-timeout-30m = 30 分鐘
option-timeout-1h = 1 小時
option-timeout-6h = 6 小時
option-timeout-1d = 1 天

## Refusals and notices

guess-empty = 請輸入四個漢字，例如 /guess 一心一意。
guess-length = 要猜四個字，你寫了 { $count } 個。不扣次數。
guess-not-chinese = 請只用漢字來猜，例如「一心一意」，或寫出成語的完整拼音。找不到這樣拼的成語，不扣次數。
guess-pinyin = 請點選要猜的成語，選了才算一次。
guess-choice = { $traditional }
guess-no-reading = 查不到「{ $character }」的讀音。不扣次數。
guess-unknown = 詞典裡沒有「{ $word }」，本局只能猜成語。不扣次數。
guess-repeated = 第 { $row } 次已經猜過這個了。不扣次數。
guess-is-stop = 這不算猜測。要結束遊戲，請使用 /stop。
guess-is-hint = 這不算猜測。想要提示，請按「提示」或傳送 /hint。
guess-late = 那是上一題的答案，新的一題已經開始了。不扣次數。
guess-too-soon = 也讓別人猜猜吧：{ $seconds } 秒後你可以再猜。不扣次數。
guess-crossed = 上一題剛被猜中，這次不扣次數。如果猜的是新的一題，請再傳一次。
guess-in-gap = 這個群組設定了猜測間隔，請 { $seconds } 秒後再猜。不扣次數。
tip-everyday = 「{ $word }」也是日常用語，所以沒有算作猜測。要猜這類詞，請傳送 /guess { $word }
tip-reply = 回覆棋盤時，只有詞典裡的成語才算猜測。想猜任意四個字，請按「猜一猜」，或傳送 /guess { $word }
hint-just-given = 剛剛給過提示。還想要的話，請 { $seconds } 秒後再按。
hint-nothing-new = 沒有新線索：這裡的提示只整理已經猜到的部分。
no-such-level = /handle 後面可以寫難度（入門、常用、標準、困難），或者：嚴格、無盡、每日。
daily-is-fixed = 每日一題只有一個成語，人人相同。請單獨傳送 /handle 每日。
hint-too-soon = 先猜一次，才能給提示。
hint-needs-guess = 再猜一次，才有新的提示。
hint-spent = 不能再提示了，剩下的靠你了。
stop-not-playing = 只有開局的人、群組管理員，或兩位猜過的玩家一起，才能結束本局。
stop-noted = 已記下。再有一位玩家傳送 /stop，本局就結束。
stop-needs-another = 你已經提過了，還需要另一位玩家傳送 /stop。
no-answers = 沒有可以出題的成語。

## The dictionary

meaning-plain = { $meaning }
